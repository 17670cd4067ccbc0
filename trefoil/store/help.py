"""The deals on which the player has had help. A hint that was seen is not forgotten."""

from trefoil.store.records import Fields, Json
from trefoil.store.vault import Vault

HELP = "help"


def read_help(fields: Fields) -> Json:
    """A game's deals are one string, which is quick to read and to search however long it is."""
    deals = fields.child("deals")
    return fields.values | {"deals": {game: deals.get(game, str) for game in deals.values}}


def was_helped(vault: Vault, game: str, deal: int) -> bool:
    record = vault.load(HELP, read_help)
    return record is not None and f" {deal} " in f" {record['deals'].get(game, '')} "


def note_help(vault: Vault, game: str, deal: int) -> bool:
    """True if it is stored."""
    if was_helped(vault, game, deal):
        return vault.is_saved(HELP)
    return merge_help(vault, {"deals": {game: str(deal)}})


def merge_help(vault: Vault, theirs: Json) -> bool:
    def merged(ours: Json | None) -> Json:
        deals = dict(ours["deals"]) if ours else {}
        for game, numbers in theirs["deals"].items():
            deals[game] = " ".join(dict.fromkeys(f"{deals.get(game, '')} {numbers}".split()))
        return theirs | (ours or {}) | {"deals": deals}

    return vault.edit(HELP, read_help, merged)

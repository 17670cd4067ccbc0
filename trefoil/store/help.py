"""The deals on which the player has had help. A hint that was seen is not forgotten."""

from trefoil.store.fields import Fields, Json
from trefoil.store.storage import Storage

HELP = "help"


def read_help(fields: Fields) -> Json:
    """The record. Each game's deals are one string, which is quick to read and to search."""
    deals = fields.child("deals")
    return {"deals": {game: deals.get(game, str) for game in deals.values}}


def was_helped(storage: Storage, game: str, deal: int) -> bool:
    return f" {deal} " in f" {storage.get(HELP, read_help)['deals'].get(game, '')} "


def note_help(storage: Storage, game: str, deal: int) -> None:
    if not was_helped(storage, game, deal):
        merge_help(storage, {"deals": {game: str(deal)}})


def merge_help(storage: Storage, theirs: Json) -> None:
    def merged(ours: Json) -> Json:
        deals = dict(ours["deals"])
        for game, numbers in theirs["deals"].items():
            deals[game] = " ".join(dict.fromkeys(f"{deals.get(game, '')} {numbers}".split()))
        return {"deals": deals}

    storage.edit(HELP, read_help, merged)

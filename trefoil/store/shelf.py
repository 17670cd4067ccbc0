"""The games that are kept, which of them is on the table, and the daily deals that are over."""

from collections.abc import Callable
from datetime import date

from trefoil.engine.errors import TrefoilError
from trefoil.engine.variants import VARIANTS
from trefoil.store.attempt import Attempt
from trefoil.store.plays import has_seen
from trefoil.store.records import encode, wrong
from trefoil.store.saves import CLOSED, Save
from trefoil.store.vault import Vault

GAME, DAILY, CURRENT = "game:", "daily:", "current"
MOST_KEPT = 500  # unfinished games
MOST_DAILIES = 400  # whose moves are kept once they are over
_PRIME_OF_48_BITS = 2**48 - 59


class Shelf:
    def __init__(self, vault: Vault, new_id: Callable[[], str]) -> None:
        self._vault = vault
        self._new_id = new_id
        self._listed: dict[str, Save] | None = None

    def forget(self) -> None:
        """The next listing will look at the storage again."""
        self._listed = None

    def saves(self) -> list[Save]:
        """Last played first. Those of games that this release lacks are left where they are."""
        listed = self._listed
        if listed is None:
            guesses = self._vault.guesses
            saves = (self._load(name) for name in self._vault.names(GAME))
            listed = {save.id: save for save in saves if save and save.game in VARIANTS}
            self._listed = listed if self._vault.guesses == guesses else None
        return sorted(listed.values(), key=lambda save: -save.touched)

    def current_id(self) -> str | None:
        return self._vault.load(CURRENT, lambda fields: fields.identifier("id"))

    def make_current(self, attempt_id: str) -> None:
        self._vault.write(CURRENT, encode({"id": attempt_id}))

    def take(self, attempt_id: str) -> Attempt | None:
        return self._replayed(GAME + attempt_id)

    def take_daily(self, day: date) -> Attempt | None:
        return self._replayed(f"{DAILY}{day}")

    def text_of(self, attempt_id: str) -> str | None:
        return self._vault.read(GAME + attempt_id)

    def _load(self, name: str) -> Save | None:
        save = self._vault.load(name, Save.from_json)
        if save and name not in (GAME + save.id, f"{DAILY}{save.daily}"):
            self._vault.throw_out(name, wrong("id").fault)
            return None
        return save

    def _replayed(self, name: str) -> Attempt | None:
        save, text = self._load(name), self._vault.read(name)
        if not (save and text) or save.game not in VARIANTS:
            return None
        try:
            attempt = Attempt.from_save(save, self._new_id()[:4])
        except TrefoilError as error:
            self._vault.throw_out(name, error.fault)
            self.forget()
            return None
        attempt.stored_text = text
        return attempt

    def put(self, attempt: Attempt) -> None:
        save = attempt.to_save()
        attempt.stored_text = self.store(save, attempt.stored_text)

    def store(self, save: Save, expected: str | None = None) -> str:
        """Returns its text. Play that another tab has stored meanwhile is not overwritten."""
        name, text = GAME + save.id, save.to_text()

        def change(stored: str | None) -> str:
            rival = None if stored == expected else self._vault.parse(name, stored, Save.from_json)
            if rival is None or has_seen(save.plays, rival.plays):
                return text
            self.forget()
            if has_seen(rival.plays, save.plays):
                return rival.to_text()
            if rival.continues(save) or save.continues(rival):
                return save.joined(rival).to_text()
            branch = rival._replace(id=_id_for(rival))
            self._vault.write(GAME + branch.id, branch.to_text())
            return text

        if self._listed is not None:
            self._listed[save.id] = save
        self._vault.change(name, change, afresh=True)
        return text

    def remove(self, save: Save) -> None:
        """Unless another tab has played on in it meanwhile."""
        name = GAME + save.id

        def change(stored: str | None) -> str | None:
            rival = self._vault.parse(name, stored, Save.from_json)
            return stored if rival and not has_seen(save.plays, rival.plays) else None

        self._vault.change(name, change, afresh=True)
        if self._listed is not None:
            self._listed.pop(save.id, None)

    def file_daily(self, save: Save) -> bool:
        """Keep a daily deal that is over, unless a better go at it is kept. True if stored."""
        name = f"{DAILY}{save.daily}"

        def change(stored: str | None) -> str | None:
            kept = self._vault.parse(name, stored, Save.from_json)
            stays = kept and (kept.status == CLOSED or has_seen(kept.plays, save.plays))
            return stored if stays else save._replace(owed=None).to_text()

        return self._vault.change(name, change)

    def trim_dailies(self) -> None:
        """Their results stay."""
        for name in self._vault.names(DAILY)[:-MOST_DAILIES]:
            self._vault.write(name, None)


def _id_for(branch: Save) -> str:
    """The same each time, since a change may be made more than once."""
    return f"{int.from_bytes(branch.plays.encode()) % _PRIME_OF_48_BITS:012x}"

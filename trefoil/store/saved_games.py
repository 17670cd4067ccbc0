"""The games that are kept, which of them is on the table, and the daily deals that are over."""

from collections.abc import Callable
from datetime import date

from trefoil.engine.errors import TrefoilError
from trefoil.engine.variants import VARIANTS
from trefoil.store.attempt import Attempt, replayed
from trefoil.store.edits import has_seen
from trefoil.store.fields import encode, wrong
from trefoil.store.saves import CLOSED, Save
from trefoil.store.storage import Storage

GAME, DAILY, CURRENT = "game:", "daily:", "current"
MOST_KEPT = 500  # unfinished games
MOST_DAILIES = 400  # whose moves are kept once they are over
_PRIME_OF_48_BITS = 2**48 - 59


class SavedGames:
    def __init__(self, storage: Storage, new_id: Callable[[], str]) -> None:
        self._storage = storage
        self._new_id = new_id
        self._listed: dict[str, Save] | None = None

    def forget(self) -> None:
        """Drop the cached listing, so that the next one reads the storage."""
        self._listed = None

    def saves(self) -> list[Save]:
        """Every save of a variant that this release has, last played first. None is replayed."""
        listed = self._listed
        if listed is None:
            guesses = self._storage.guesses
            saves = (self._load(name) for name in self._storage.names(GAME))
            listed = {save.id: save for save in saves if save and save.variant_id in VARIANTS}
            self._listed = listed if self._storage.guesses == guesses else None
        return sorted(listed.values(), key=lambda save: -save.touched)

    def current_id(self) -> str | None:
        return self._storage.load(CURRENT, lambda fields: fields.identifier("id"))

    def make_current(self, attempt_id: str) -> None:
        self._storage.write(CURRENT, encode({"id": attempt_id}))

    def open(self, attempt_id: str) -> Attempt | None:
        return self._replayed(GAME + attempt_id)

    def open_daily(self, day: date) -> Attempt | None:
        return self._replayed(f"{DAILY}{day}")

    def text_of(self, attempt_id: str) -> str | None:
        return self._storage.read(GAME + attempt_id)

    def _load(self, name: str) -> Save | None:
        save = self._storage.load(name, Save.from_json)
        if save and name not in (GAME + save.id, f"{DAILY}{save.daily}"):
            self._storage.throw_out(name, wrong("id").fault)
            return None
        return save

    def _replayed(self, name: str) -> Attempt | None:
        save, text = self._load(name), self._storage.read(name)
        if not (save and text) or save.variant_id not in VARIANTS:
            return None
        try:
            attempt = Attempt(save, replayed(save), self._new_id()[:4])
        except TrefoilError as error:
            self._storage.throw_out(name, error.fault)
            self.forget()
            return None
        attempt.note_stored(text)
        return attempt

    def put(self, attempt: Attempt) -> None:
        """Store an attempt's save, if it has changed."""
        if attempt.save != attempt.stored:
            attempt.note_stored(self.store(attempt.save, attempt.stored_text))

    def store(self, save: Save, expected: str | None = None) -> str:
        """Store a save and return its text. What another tab has played meanwhile is kept."""
        name, text = GAME + save.id, save.to_text()

        def change(stored: str | None) -> str:
            rival = (
                None if stored == expected else self._storage.parse(name, stored, Save.from_json)
            )
            if rival is None or has_seen(save.edits, rival.edits):
                return text
            self.forget()
            if has_seen(rival.edits, save.edits):
                return rival.to_text()
            if rival.continues(save) or save.continues(rival):
                return save.joined(rival).to_text()
            branch = rival._replace(id=_id_for(rival))
            self._storage.write(GAME + branch.id, branch.to_text())
            return text

        if self._listed is not None:
            self._listed[save.id] = save
        self._storage.change(name, change, afresh=True)
        return text

    def remove(self, save: Save) -> None:
        """Remove a save, unless another tab has played on in it meanwhile."""
        name = GAME + save.id

        def change(stored: str | None) -> str | None:
            rival = self._storage.parse(name, stored, Save.from_json)
            return stored if rival and not has_seen(save.edits, rival.edits) else None

        self._storage.change(name, change, afresh=True)
        if self._listed is not None:
            self._listed.pop(save.id, None)

    def file_daily(self, save: Save) -> bool:
        """Keep a daily deal that is over, unless a better go at it is kept. True if stored."""
        name = f"{DAILY}{save.daily}"

        def change(stored: str | None) -> str | None:
            kept = self._storage.parse(name, stored, Save.from_json)
            stays = kept and (kept.status == CLOSED or has_seen(kept.edits, save.edits))
            return stored if stays else save._replace(uncounted=None).to_text()

        return self._storage.change(name, change)

    def trim_dailies(self) -> None:
        """Remove the moves of the oldest daily deals. Their results stay."""
        for name in self._storage.names(DAILY)[:-MOST_DAILIES]:
            self._storage.write(name, None)


def _id_for(branch: Save) -> str:
    """An id for a branch. It is not random, since a change may be made more than once."""
    return f"{int.from_bytes(branch.edits.encode()) % _PRIME_OF_48_BITS:012x}"

"""Where saves are kept, how one is found, and how two copies of one are stored."""

from collections.abc import Callable, Container
from operator import attrgetter

from trefoil.engine.errors import TrefoilError
from trefoil.engine.game import Game
from trefoil.store.edits import has_seen
from trefoil.store.fields import encode, id_from, wrong
from trefoil.store.saves import ABANDONED, OPEN, Save, best_of
from trefoil.store.storage import Storage

# A save's name begins with its folder. A deal that is over and has left the table is in PAST or
# DAILY, where a start need not read it.
GAME, PRACTICE, PAST, DAILY = FOLDERS = "game:", "practice:", "past:", "daily:"
CURRENT = "current"
MOST_KEPT = {PRACTICE: 100, PAST: 100, DAILY: 400}


class SavedGames:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._listed: dict[str, dict[str, Save]] = {}  # by folder, and by name

    def forget(self) -> None:
        """Drop the cached listings, so that the next ones read the storage."""
        self._listed = {}

    def saves(self, *folders: str) -> list[Save]:
        """The saves in these folders, or in GAME, last opened first. A later folder's copy wins."""
        by_id = {s.id: s for each in folders or [GAME] for s in self._listing(each).values()}
        return sorted(by_id.values(), key=attrgetter("opened_at"), reverse=True)

    def find(self, wanted: Save, on_table: str = "") -> Save | None:
        """The save to resume for a start. Only a daily resumes once it has been given up."""
        folder = GAME if wanted.deal else PRACTICE
        folders = (f"{DAILY}{wanted.daily}", folder) if wanted.daily else (folder,)
        same = (save for save in self.saves(*folders) if save.start == wanted.start)
        found = [save for save in same if save.daily or save.status != ABANDONED]
        return best_of(found, on_table) if found else None

    def current(self) -> str:
        """The id of the game that the plain address resumes."""
        return self._storage.load(CURRENT, lambda fields: fields.identifier("id")) or ""

    def make_current(self, save_id: str) -> None:
        self._storage.write(CURRENT, encode({"id": save_id}))

    def load(self, name: str) -> Save | None:
        save = self._storage.load(name, Save.from_json)
        if save and name not in _names_of(save):
            self._storage.reject(name, wrong("id").fault)
            return None
        return save

    def stored(self, save: Save) -> tuple[str, Save] | None:
        """Where a save is stored now, and as what."""
        found = ((name, self.load(name)) for name in _names_of(save))
        return next(((name, each) for name, each in found if each and each.id == save.id), None)

    def replayed(self, save: Save) -> tuple[Save, Game] | None:
        """A save as it is stored now, and its game. One whose moves are not legal is set aside."""
        if not (found := self.stored(save)):
            return None
        try:
            return found[1], found[1].replayed()
        except TrefoilError as error:
            self._storage.reject(found[0], error.fault)
            self.forget()
            return None

    def store(self, save: Save, replacing: Save | None = None, *, past: bool = False) -> None:
        """Store a save. A stored copy other than the one that it is `replacing` is not lost."""
        name, text = _names_of(save)[past], save.to_text()

        def change(stored: str | None) -> str:
            rival = self._storage.parse(name, stored, Save.from_json)
            if rival and rival != replacing:
                self.forget()
                if joined := save.joined(rival):
                    return joined.to_text()
                self.store(rival._replace(id=id_from(rival.edits)), past=past)
            self._storage.parsed[name] = text, save  # so that the next move need not parse it
            return text

        self._change(name, change, save)

    def remove(self, save: Save, *, past: bool = False) -> None:
        """Remove a save, unless another tab has played on."""
        name = _names_of(save)[past]

        def change(stored: str | None) -> str | None:
            rival = self._storage.parse(name, stored, Save.from_json)
            return stored if rival and not has_seen(save.edits, rival.edits) else None

        self._change(name, change, None)

    def trim(self, listed_ids: Callable[[], Container[str]]) -> None:
        """Remove the oldest saves beyond the limits. It waits for a tenth more, to read less.

        Games whose ids are listed stay, as does practice that is unfinished or was typed in.
        """
        names = self._storage.names()
        for folder, most in MOST_KEPT.items():
            if sum(name.startswith(folder) for name in names) > most * 1.1:
                saves, listed = self._listing(folder), listed_ids()
                for name in sorted(saves, key=lambda name: saves[name].opened_at)[:-most]:
                    save = saves[name]
                    is_wanted = not save.deal and (save.typed or save.status == OPEN)
                    if not (is_wanted or save.game_id in listed):
                        self._storage.discard(name)
                        self.forget()

    def _change(
        self, name: str, change: Callable[[str | None], str | None], to: Save | None
    ) -> None:
        for folder, listed in self._listed.items():
            listed.pop(name, None)
            if to and name.startswith(folder):
                listed[name] = to
        self._storage.change(name, change)

    def _listing(self, folder: str) -> dict[str, Save]:
        if folder not in self._listed:
            saves = {name: self.load(name) for name in self._storage.names(folder)}
            self._listed[folder] = {name: save for name, save in saves.items() if save}
        return self._listed[folder]


def _names_of(save: Save) -> tuple[str, ...]:
    """A save's names: while it is in play, once it is past, and any that it once had."""
    if save.daily:
        return GAME + save.id, f"{DAILY}{save.daily}:{save.id}", f"{DAILY}{save.daily}"
    return (GAME + save.id, PAST + save.id) if save.deal else (PRACTICE + save.id,)

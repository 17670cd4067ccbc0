"""Where saves are kept, how one is found, and how two copies of one are stored."""

from collections.abc import Callable
from operator import attrgetter

from trefoil.engine.errors import TrefoilError
from trefoil.store.attempt import Attempt, replayed
from trefoil.store.edits import has_seen
from trefoil.store.fields import encode, id_from, wrong
from trefoil.store.saves import CLOSED, LEFT, Save
from trefoil.store.storage import Storage

# A save's name begins with its folder. A deal that is over and has left the table is in PAST or
# DAILY, where a start need not read it.
GAME, PRACTICE, PAST, DAILY = FOLDERS = "game:", "practice:", "past:", "daily:"
CURRENT = "current"
# The oldest beyond these are removed. In GAME it counts unfinished games, and the player is asked.
MOST_KEPT = {GAME: 500, PRACTICE: 100, PAST: 100, DAILY: 400}


class SavedGames:
    def __init__(self, storage: Storage, new_id: Callable[[], str]) -> None:
        self._storage, self._new_id = storage, new_id
        self._listed: dict[str, dict[str, Save]] = {}  # by folder, and by name

    def forget(self) -> None:
        """Drop the cached listings, so that the next ones read the storage."""
        self._listed = {}

    def saves(self, *folders: str) -> list[Save]:
        """The saves in these folders, or in GAME, last played first. A later folder's copy wins."""
        by_id = {s.id: s for each in folders or [GAME] for s in self._listing(each).values()}
        return sorted(by_id.values(), key=attrgetter("touched"), reverse=True)

    def find(self, wanted: Save, on_table: str | None = None) -> Save | None:
        """The save to resume for a start: the one on the table, a day's first win, the longest."""

        def merit(save: Save) -> tuple[bool, bool, int]:
            if save.daily and save.status == CLOSED:
                return False, True, -save.played
            is_wanted = not save.daily and (save.deal or not save.is_at_par)
            return save.id == on_table, bool(is_wanted), len(save.turns)

        folder = GAME if wanted.deal else PRACTICE
        folders = (f"{DAILY}{wanted.daily}", folder) if wanted.daily else (folder,)
        same = (save for save in self.saves(*folders) if save.start == wanted.start)
        return max((s for s in same if s.daily or s.status != LEFT), key=merit, default=None)

    def current_id(self) -> str:
        return self._storage.load(CURRENT, lambda fields: fields.identifier("id")) or ""

    def make_current(self, save_id: str) -> None:
        self._storage.write(CURRENT, encode({"id": save_id}))

    def load(self, name: str) -> Save | None:
        save = self._storage.load(name, Save.from_json)
        if save and name not in (_name_of(save), _past_name_of(save), f"{DAILY}{save.daily}"):
            self._storage.throw_out(name, wrong("id").fault)
            return None
        return save

    def open(self, save: Save | None) -> Attempt | None:
        """A save as it is stored now, replayed. One whose moves are not legal is set aside."""
        if not save:
            return None
        is_live = self._storage.read(_name_of(save)) is not None
        for name in [_name_of(save)] if is_live else [_past_name_of(save), f"{DAILY}{save.daily}"]:
            if (stored := self.load(name)) and stored.id == save.id:
                try:
                    attempt = Attempt(stored, replayed(stored), self._new_id()[:4])
                    attempt.stored = stored if is_live else None
                    return attempt
                except TrefoilError as error:
                    self._storage.throw_out(name, error.fault)
                    self.forget()
        return None

    def reopened(self, attempt: Attempt) -> Attempt | None:
        """The attempt as another tab or an import has left it, if that has changed it.

        What every tab works out for itself is no change.
        """
        stored, known = self.load(_name_of(attempt.save)), attempt.stored
        if stored and known and stored.edits == known.edits:
            stored = stored._replace(pars=known.pars, traps=known.traps, weighed=known.weighed)
        if stored == known:
            return None
        attempt.stored = None
        return self.open(attempt.save)

    def put(self, attempt: Attempt) -> None:
        """Store an attempt's save, if it has changed."""
        if attempt.save != attempt.stored:
            self.store(attempt.save, attempt.stored)
            attempt.stored = attempt.save

    def store(self, save: Save, expected: Save | None = None, *, past: bool = False) -> None:
        """Store a save. What another tab has played since the `expected` copy is kept."""
        name, text = _past_name_of(save) if past else _name_of(save), save.to_text()

        def change(stored: str | None) -> str:
            rival = self._storage.parse(name, stored, Save.from_json)
            if rival is None or rival is expected or has_seen(save.edits, rival.edits):
                self._storage.parsed[name] = text, save  # so that the next move need not parse it
                return text
            self.forget()
            if has_seen(rival.edits, save.edits):
                return rival.to_text()
            if rival.continues(save) or save.continues(rival):
                return save.joined(rival).to_text()
            branch = rival._replace(id=id_from(rival.edits))  # the same if this is made again
            self._storage.write(_name_of(branch), branch.to_text())
            return text

        for folder, listed in self._listed.items():
            if name.startswith(folder):
                listed[name] = save
        self._storage.change(name, change, afresh=True)

    def put_away(self, save: Save) -> None:
        """Move a deal out of GAME, unless another tab has played on. A fresh one is removed."""

        def change(stored: str | None) -> str | None:
            rival = self._storage.parse(_name_of(save), stored, Save.from_json)
            if rival and not has_seen(save.edits, rival.edits):
                return stored
            if save.is_over and stored:
                self.store(save._replace(uncounted=None), past=True)
            return None

        self._storage.change(_name_of(save), change, afresh=True)
        self._listed.get(GAME, {}).pop(_name_of(save), None)

    def trim(self) -> None:
        """Remove the oldest saves beyond the limits, but never the layout that was typed last.

        It waits for a tenth more, to read less.
        """
        names = self._storage.names()
        for folder in (PRACTICE, PAST, DAILY):
            if sum(name.startswith(folder) for name in names) > MOST_KEPT[folder] * 1.1:
                listed = self._listing(folder)
                oldest = sorted(listed, key=lambda name: listed[name].touched)
                last_layout = [name for name in oldest if listed[name].typed][-1:]
                for name in {*oldest[: -MOST_KEPT[folder]]} - {*last_layout}:
                    self._storage.write(name, None)
                self.forget()

    def _listing(self, folder: str) -> dict[str, Save]:
        if folder in self._listed:
            return self._listed[folder]
        failed_reads = self._storage.failed_reads
        listed = {name: save for name in self._storage.names(folder) if (save := self.load(name))}
        if self._storage.failed_reads == failed_reads:
            self._listed[folder] = listed
        return listed


def _name_of(save: Save) -> str:
    return (GAME if save.deal else PRACTICE) + save.id


def _past_name_of(save: Save) -> str:
    return f"{DAILY}{save.daily}:{save.id}" if save.daily else PAST + save.id

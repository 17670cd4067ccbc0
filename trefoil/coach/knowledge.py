"""The one record of what is known about a game's rounds. Every statement is derived from it."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from trefoil.coach.bounds import Entry
from trefoil.coach.lines import Line, end_of, rest_of
from trefoil.coach.mending import search_carried_over, search_trimmed
from trefoil.engine.game import Game
from trefoil.engine.moves import Move, Turn
from trefoil.engine.rules import Position
from trefoil.solver import Search, ceiling, search_par, solver_for
from trefoil.solver.winnable import WinningRedeals

MOST_NOTES, MOST_MOVES = 12, 400  # a note is a line as text: its cursor, and then its moves
_LONGEST_DETOUR = 60
_LINES_TO_MEND = 3
_SEARCHES_KEPT = 4


class Reach(NamedTuple):
    """The cards that can be home before the next redeal: `line` gets `least`, none beats `most`."""

    least: int
    most: int
    line: Line

    @property
    def exact(self) -> bool:
        return self.least == self.most


class Knowledge:
    """Bounds on each position's reach. `least` only rises and `most` only falls.

    `version` goes up whenever `reach` changes for a position that already had one. That never
    happens in a game whose solver is always exact.
    """

    def __init__(self) -> None:
        self.version = 0
        self.failed_proofs: dict[tuple[Position, Position], int] = {}  # by a round's two ends
        self.winning_redeals: WinningRedeals = {}
        self._entries: dict[Position, Entry] = {}
        self._running: dict[Entry, Search[None]] = {}

    @staticmethod
    def of(game: Game, notes: Sequence[str] = ()) -> "Knowledge":
        """The record for a game with a history. A note that cannot be played is ignored."""
        knowledge = Knowledge()
        if not solver_for(game.variant).always_exact:
            for note in notes[:MOST_NOTES]:
                if found := _read_note(game, note):
                    position, least, line = found
                    knowledge._offer(knowledge._entry(position), least, line)
            for cursor in range(game.last_cursor):
                before, after = game.position_at(cursor), game.position_at(cursor + 1)
                knowledge.note_turn(before, game.turn_at(cursor), after)
        return knowledge

    def notes(self, game: Game) -> list[str]:
        """The lines that `of` could not work out again. They still serve after further turns.

        Take them after each search, and after a turn that replaces turns which were undone.
        """
        if solver_for(game.variant).always_exact:
            return []
        notes = []
        for cursor in self._cursors_to_note(game):
            entry = self._entries.get(game.position_at(cursor))
            if entry and 0 < len(line := entry.line) <= MOST_MOVES:
                notes.append(" ".join(map(str, (cursor, *line))))
        return notes[:MOST_NOTES]

    def reach(self, position: Position) -> Reach | None:
        """A position's reach, once it has been searched or reached along a known line."""
        entry = self._entries.get(position)
        return Reach(entry.least, entry.most, entry.line) if entry and entry.answered else None

    def bounds(self, position: Position) -> tuple[int, int]:
        """`least` and `most` as far as they are known, even before there is a reach."""
        entry = self._entries.get(position) or Entry(position)
        return entry.least, entry.most

    def search_reach(self, position: Position) -> Search[Reach]:
        """Find a position's reach. Searches for one position share their work, even if dropped."""
        entry = self._entry(position)
        if not entry.answered:
            work = self._running.pop(entry, None) or self._search_answer(entry)
            self._running = dict([*self._running.items(), (entry, work)][-_SEARCHES_KEPT:])
            for _ in work:
                yield
                if entry.answered:
                    break
            self._running.pop(entry, None)
        return Reach(entry.least, entry.most, entry.line)

    def note_turn(self, before: Position, turn: Turn, after: Position) -> None:
        """Record a turn, played or only considered. A plan's first step leaves a reach at once.

        If automatic play took the turn off the line, `search_reach` mends the line instead.
        """
        if before.round != after.round:
            return
        self.join(before, turn, after)
        first, second = self._entry(before), self._entry(after)
        if first.answered or not first.then:
            rest = rest_of(before, first.line, turn)
            if rest is not None:
                self._offer(second, first.least, rest)
                second.answered |= first.answered and _needs_no_search(second)

    def join(self, before: Position, turn: Turn, after: Position) -> None:
        """Let bounds flow along a turn within a round, without following any line."""
        first, second = self._entry(before), self._entry(after)
        if first not in second.earlier:
            for middle in first.later if turn[1:] else ():
                if middle.earlier[first] == turn[:1]:  # weighed without the cards that followed
                    self.note_turn(middle.position, turn[1:], after)
            second.earlier[first] = turn
            first.later.append(second)
            self.version += second.limit(first.most) | second.spread_back()

    def _entry(self, position: Position) -> Entry:
        return self._entries.get(position) or self._entries.setdefault(position, Entry(position))

    def _offer(self, entry: Entry, least: int, line: Line) -> None:
        """Offer a line. An inexact answer gives way only to a better or shorter, so hints end."""
        if least < entry.least:
            return
        if least == entry.least:
            if entry.answered and solver_for(entry.position.variant).always_exact:
                return
            only_history = entry.then and not entry.answered
            if not only_history and len(line) >= len(entry.line):
                return
        entry.least, entry.moves, entry.then = least, line, None
        self.version += entry.spread_back() | entry.answered

    def _search_answer(self, entry: Entry) -> Search[None]:
        position = entry.position
        kept = False
        if not solver_for(position.variant).always_exact:
            self.version += entry.limit(ceiling(position))
            kept = yield from self._search_old_lines(entry)
        if not kept:
            par, exact, line = yield from search_par(position)
            self._offer(entry, par, line)
            if exact:
                self.version += entry.limit(par)
        entry.answered = True

    def _search_old_lines(self, entry: Entry) -> Search[bool]:
        """Whether a line from before a detour does so well that a new search can be spared."""
        kept = entry.least == entry.most and not entry.then
        for earlier, path in list(_lines_behind(entry)):
            least, line = yield from search_carried_over(earlier.position, earlier.line, path)
            if least > entry.least:
                line = yield from search_trimmed(entry.position, line)
                self._offer(entry, end_of(entry.position, line).cards_home, line)
            kept = earlier.answered and entry.least >= earlier.least
        return kept and _needs_no_search(entry)

    def _cursors_to_note(self, game: Game) -> list[int]:
        """The cursors to keep lines for: now, each round's start, and the last of each `least`."""

        def stage(cursor: int) -> tuple[int, int]:
            position = game.position_at(cursor)
            return position.round, -self.bounds(position)[0]

        cursors, ends = range(game.last_cursor + 1), [-1]
        starts: dict[int, int] = {}
        while (start := ends[-1] + 1) in cursors:
            starts.setdefault(game.position_at(start).round, start)
            ends.append(bisect_right(cursors, stage(start), start + 1, key=stage) - 1)
        return [*dict.fromkeys([game.cursor, *starts.values(), *reversed(ends[1:])])]


def _read_note(game: Game, note: str) -> tuple[Position, int, Line] | None:
    """A position, the cards that the line gets home, and the line. None unless it can be played."""
    number, *words = note.split(" ", MOST_MOVES)
    try:
        cursor, line = int(number), tuple(map(Move.parse, words))
        if not 0 <= cursor <= game.last_cursor:
            return None
        position = game.position_at(cursor)
        return position, end_of(position, line).cards_home, line
    except ValueError:
        return None


def _needs_no_search(entry: Entry) -> bool:
    """Whether the entry has moves left to play, or its bounds are equal."""
    return bool(entry.moves) or entry.least == entry.most


def _lines_behind(entry: Entry) -> Iterator[tuple[Entry, Line]]:
    """Nearby earlier positions with ever better lines, each with the moves from there to here."""
    queue: list[tuple[Entry, Line]] = [(entry, ())]
    seen, least, found = {entry}, entry.least, 0
    for here, path in queue:
        if here.least > least and found < _LINES_TO_MEND and len(here.line) <= MOST_MOVES:
            least, found = here.least, found + 1
            yield here, path
        for earlier, turn in here.earlier.items():
            if earlier not in seen and len(seen) <= _LONGEST_DETOUR and least < entry.most:
                seen.add(earlier)
                queue.append((earlier, turn + path))

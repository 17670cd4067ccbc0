"""Finding the lesson, the puzzle or the layout to put on the table. One left part-way resumes."""

from contextlib import suppress
from typing import Any

from trefoil.app.modes.base import Mode
from trefoil.app.modes.own_game import GameMode
from trefoil.app.modes.practice import PracticeMode
from trefoil.app.puzzle_finder import PuzzleFinder
from trefoil.coach.lessons import LESSONS
from trefoil.coach.mistakes import has_passed_through
from trefoil.engine.errors import NotationError, TrefoilError, quoted
from trefoil.engine.game import Game
from trefoil.engine.layouts import linked_layout, parse_layout, parse_linked_layout
from trefoil.engine.variants import Variant, variant_named
from trefoil.store.attempt import Attempt
from trefoil.store.help import note_help
from trefoil.store.profile import Profile
from trefoil.store.progress import Mistake
from trefoil.store.saves import LEFT, OPEN, Save

# A failed puzzle comes back after so many other tables, or else after half a day.
_TABLES_BETWEEN = 3
_HALF_A_DAY_MS = 12 * 60 * 60 * 1000


class Practice:
    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self.puzzles = PuzzleFinder(profile)

    def open(self, game: Game, is_reload: bool = False, **facts: Any) -> PracticeMode:
        """The table with this start. One that was solved begins again, unless it is a puzzle."""
        games, new = self._profile.games, Attempt.new(self._profile.new_id(), game, **facts)
        games.trim()
        same = (save for save in self._profile.practice() if save.start == new.save.start)
        attempt = games.open(next(same, None) if is_reload else games.find(new.save)) or new
        attempt.change(typed=attempt.save.typed or new.save.typed)
        mode, save = PracticeMode(self._profile, attempt).touch(), attempt.save
        stays = is_reload or save.mode == "puzzle" or (save.mode == "layout" and not new.save.typed)
        if save.is_at_par and not stays:
            if save.mode == "mistake":
                return self._afresh(attempt)
            mode.restart()
        return mode

    def _afresh(self, old: Attempt) -> PracticeMode:
        """A new go at a mistake, which no earlier hint or undo spoils."""
        old.change(status=LEFT)
        self._profile.games.put(old)
        new = Attempt.new(self._profile.new_id(), Game(old.game.position_at(0)), mode="mistake")
        return PracticeMode(self._profile, new).touch()

    def resume(self, save: Save | None) -> Mode | None:
        attempt = self._profile.games.open(save)
        return PracticeMode(self._profile, attempt).touch() if attempt else None

    def lesson(self, wanted: int | str, is_reload: bool = False) -> Mode:
        if str(wanted) not in map(str, range(1, len(LESSONS) + 1)):
            raise NotationError.because("no-lesson", text=quoted(str(wanted)), most=len(LESSONS))
        lesson = LESSONS[int(wanted) - 1]
        game = Game(parse_linked_layout(lesson.layout, variant_named(lesson.variant_id)))
        return self.open(game, is_reload, mode="lesson", number=int(wanted))

    def puzzle(self, on_table: Mode, own: GameMode) -> Mode:
        """The puzzle that was left part-way, or a failed one that is due, or else a new one."""
        saves = [save for save in self._profile.practice() if save.mode in ("puzzle", "mistake")]
        long_ago = self._profile.now() - _HALF_A_DAY_MS
        for save in saves:
            is_puzzle = save.mode == "puzzle" or self._profile.rating.of_puzzle(save.layout)
            is_latest = save.touched > long_ago and save == saves[0]
            # One that can still count is not dodged. A failed one is left by asking for another.
            is_wanted = save.is_clean or (is_latest and on_table.source.name != "puzzle")
            if is_puzzle and save.status == OPEN and is_wanted:
                return self.resume(save) or self.new_puzzle()
        lately = [save for save in saves[:_TABLES_BETWEEN] if save.touched > long_ago]
        if not (lately and lately[0].mode == "mistake"):  # never two in a row
            for failed in reversed(self._profile.mistakes()):
                is_due = failed.rating and all(save.layout != failed.layout for save in lately)
                if is_due and (mode := self.listed_mistake(failed, own)):
                    return mode
        return self.new_puzzle()

    def new_puzzle(self, rating: int = 0) -> Mode:
        """One near that rating, or else near the player's."""
        start = self.puzzles.take(rating) if rating else self.puzzles.take_next()
        return self.open(Game(start), mode="puzzle")

    def next_mistake(self, on_table: Mode, own: GameMode) -> Mode | None:
        """The newest mistake that is still to be mended, or the one after that on the table."""
        waiting = self._profile.mistakes()
        here = [at for at, each in enumerate(waiting) if _is_start(each, on_table.game)]
        later = (waiting * 2)[here[0] + 1 if here and on_table.name == "puzzle" else 0 :]
        return next(filter(None, (self.listed_mistake(each, own) for each in later)), None)

    def listed_mistake(self, mistake: Mistake, own: GameMode) -> Mode | None:
        """It resumes only while it can still be solved cleanly. None if it cannot be read."""
        with suppress(TrefoilError):
            start = parse_linked_layout(mistake.layout, variant_named(mistake.variant_id))
            mode = self.mistake(Game(start), own)
            return mode if mode.attempt.save.is_clean else self._afresh(mode.attempt)
        return None

    def mistake(self, game: Game, own: GameMode, is_reload: bool = False) -> PracticeMode:
        """Practise a position. That is help with the deal that it is from."""
        mistake = next((e for e in self._profile.progress().mistakes if _is_start(e, game)), None)
        if mistake and mistake.in_deal:
            note_help(self._profile.storage, mistake.in_variant_id, mistake.in_deal)
        is_from_own = mistake and mistake[2:4] == (own.game.variant.id, own.game.deal)
        is_own = is_from_own or has_passed_through(own.game, game.position)
        if is_own and not own.game.position.is_won:
            own.note_help()
        return self.open(game, is_reload, mode="mistake" if mistake or is_reload else "layout")

    def typed_layout(self, text: str, variant: Variant) -> Mode:
        is_linked = len(text.split()) == 1 and "-" in text and ":" not in text
        start = (parse_linked_layout if is_linked else parse_layout)(text, variant)
        if start.is_won:
            raise NotationError.because("layout-empty")
        return self.open(Game(start), mode="layout", typed=True)

    def last_layout(self) -> Save | None:
        """The layout that was typed or played last, of those that were typed."""
        return next((save for save in self._profile.practice() if save.typed), None)


def _is_start(mistake: Mistake, game: Game) -> bool:
    return mistake[:2] == (game.variant.id, linked_layout(game.position_at(0)))

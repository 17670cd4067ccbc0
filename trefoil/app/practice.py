"""Finding the lesson, the puzzle or the layout to put on the table. One left part-way resumes."""

from trefoil.app.attempt import Attempt
from trefoil.app.puzzle_finder import PuzzleFinder
from trefoil.coach.lessons import LESSONS
from trefoil.coach.mistakes import has_passed_through
from trefoil.engine.errors import NotationError, quoted
from trefoil.engine.game import Game
from trefoil.engine.layouts import linked_layout, parse_linked_layout
from trefoil.engine.variants import Variant, variant_named
from trefoil.solver.typed import read_typed_layout
from trefoil.store.help import note_help
from trefoil.store.profile import Profile
from trefoil.store.progress import Mistake
from trefoil.store.saved_games import PRACTICE
from trefoil.store.saves import OPEN, Save

# A failed puzzle comes back after so many other tables, or else after half a day.
_TABLES_BETWEEN = 3
_HALF_A_DAY_MS = 12 * 60 * 60 * 1000


class Practice:
    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self.puzzles = PuzzleFinder(profile)

    def at(self, game: Game, mode: str, lesson: int = 0) -> Attempt:
        """The kept attempt with this start, or a new one."""
        new = Attempt.new(self._profile, game, mode=mode, lesson=lesson)
        return Attempt.load(self._profile, self._profile.games.find(new.save)) or new

    def lesson(self, wanted: int | str, is_reload: bool = False) -> Attempt:
        if str(wanted) not in map(str, range(1, len(LESSONS) + 1)):
            raise NotationError.because("no-lesson", text=quoted(str(wanted)), most=len(LESSONS))
        lesson = LESSONS[int(wanted) - 1]
        game = Game(parse_linked_layout(lesson.layout, lesson.variant))
        attempt = self.at(game, "lesson", int(wanted))
        if attempt.save.number != int(wanted):  # the stored number would show another's words
            return self._new_go(attempt, int(wanted))
        if attempt.save.is_at_par and not is_reload:
            attempt.seek(0)
        return attempt

    def puzzle(self, shown: Save, own: Attempt) -> Attempt:
        """The puzzle that was left part-way, or a failed one that is due, or else a new one."""
        profile, modes = self._profile, ("puzzle", "mistake")
        saves = [save for save in profile.games.saves(PRACTICE) if save.mode in modes]
        long_ago = profile.now() - _HALF_A_DAY_MS
        for save in saves:
            is_puzzle = save.mode == "puzzle" or profile.rating.of_puzzle(save.layout)
            is_latest = save.opened_at > long_ago and save == saves[0]
            # One that can still count is not dodged. A failed one is left by asking for another.
            is_wanted = save.is_clean or (is_latest and shown.mode not in modes)
            if is_puzzle and save.status == OPEN and is_wanted:
                return Attempt.load(profile, save) or self.new_puzzle()
        lately = [save for save in saves[:_TABLES_BETWEEN] if save.opened_at > long_ago]
        if not (lately and lately[0].mode == "mistake"):  # never two in a row
            for failed in reversed(profile.mistakes()):
                if failed.rating and all(save.layout != failed.layout for save in lately):
                    return self.listed_mistake(failed, own)
        return self.new_puzzle()

    def new_puzzle(self, rating: int = 0) -> Attempt:
        """A new puzzle near that rating, or else near the player's."""
        start = self.puzzles.take(rating) if rating else self.puzzles.take_next()
        return self.at(Game(start), "puzzle")

    def next_mistake(self, shown: Save, own: Attempt) -> Attempt | None:
        """The newest mistake that is still to be mended, or the one after that on the table."""
        waiting = self._profile.mistakes()
        layouts = [each.layout for each in waiting]
        place = layouts.index(shown.layout) + 1 if shown.layout in layouts else 0
        return self.listed_mistake(waiting[place % len(waiting)], own) if waiting else None

    def listed_mistake(self, mistake: Mistake, own: Attempt) -> Attempt:
        """A listed mistake's attempt. It resumes only while it can still be solved cleanly."""
        start = parse_linked_layout(mistake.layout, variant_named(mistake.variant_id))
        attempt = self.mistake(Game(start), own)
        return attempt if attempt.save.is_clean else self._new_go(attempt)

    def mistake(self, game: Game, own: Attempt, is_reload: bool = False) -> Attempt:
        """Practise a position. That is help with the deal that it is from."""
        name = game.variant.id, linked_layout(game.position)
        mistake = next((e for e in self._profile.progress().mistakes if e.name == name), None)
        if mistake and mistake.in_deal:
            note_help(self._profile.storage, mistake.in_variant_id, mistake.in_deal)
        if has_passed_through(own.game, game.position) and not own.is_final:
            own.mark_helped()
        attempt = self.at(game, "mistake" if mistake or is_reload else "layout")
        is_solved = mistake and attempt.save.is_at_par and not is_reload
        return self._new_go(attempt) if is_solved else attempt

    def _new_go(self, old: Attempt, lesson: int = 0) -> Attempt:
        """A new go at a table, which no earlier hint or undo spoils."""
        old.give_up()
        game = Game(old.game.position_at(0))
        return Attempt.new(self._profile, game, mode=old.save.mode, lesson=lesson)

    def typed_layout(self, text: str, variant: Variant) -> Attempt:
        start = read_typed_layout(text, variant)
        if start.is_won:
            raise NotationError.because("layout-empty")
        attempt = self.at(Game(start), "layout")
        attempt.mark_typed()
        if attempt.save.is_at_par:
            attempt.seek(0)
        return attempt

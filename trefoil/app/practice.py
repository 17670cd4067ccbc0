"""Finding the lesson, the puzzle or the layout to put on the table. One left part-way resumes."""

from contextlib import suppress
from typing import Any

from trefoil.app.agenda import AHEAD, Agenda, Inquiry
from trefoil.app.modes.base import Mode
from trefoil.app.modes.own_game import GameMode
from trefoil.app.modes.practice import PracticeMode
from trefoil.coach.lessons import LESSONS
from trefoil.coach.mistakes import has_passed_through
from trefoil.coach.puzzles import search_puzzle
from trefoil.engine.errors import NotationError, TrefoilError, quoted
from trefoil.engine.game import Game
from trefoil.engine.layouts import linked_layout, parse_layout, parse_linked_layout
from trefoil.engine.rules import Position
from trefoil.engine.variants import TREFOIL, Variant, variant_named
from trefoil.store.attempt import Attempt
from trefoil.store.help import note_help
from trefoil.store.profile import Profile
from trefoil.store.progress import Mistake
from trefoil.store.saves import OPEN, Save


class Practice:
    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._puzzle: Inquiry[Position] | None = None

    def open(self, game: Game, is_reload: bool = False, **facts: Any) -> Mode:
        """The table with this start. One that was solved begins again, unless it is a puzzle."""
        games, new = self._profile.games, Attempt.new(self._profile.new_id(), game, **facts)
        games.trim()
        same = (save for save in self._profile.practice() if save.start == new.save.start)
        attempt = games.open(next(same, None) if is_reload else games.find(new.save)) or new
        attempt.change(typed=attempt.save.typed or new.save.typed)
        mode, save = PracticeMode(self._profile, attempt).touch(), attempt.save
        stays = is_reload or save.mode == "puzzle" or (save.mode == "layout" and not new.save.typed)
        if save.is_at_par and not stays:
            mode.restart()
        return mode

    def resume(self, save: Save | None) -> Mode | None:
        attempt = self._profile.games.open(save)
        return PracticeMode(self._profile, attempt).touch() if attempt else None

    def lesson(self, wanted: int | str, is_reload: bool = False) -> Mode:
        if str(wanted) not in map(str, range(1, len(LESSONS) + 1)):
            raise NotationError.because("no-lesson", text=quoted(str(wanted)), most=len(LESSONS))
        game = Game(parse_linked_layout(LESSONS[int(wanted) - 1].layout, TREFOIL))
        return self.open(game, is_reload, mode="lesson", number=int(wanted))

    def puzzle(self, on_table: Mode) -> Mode:
        """The last puzzle, if that was left part-way and is not on the table, or else a new one."""
        last = next((save for save in self._profile.practice() if save.mode == "puzzle"), None)
        is_left = last and last.status == OPEN and not _is_puzzle(on_table.source)
        return self.resume(last if is_left else None) or self.new_puzzle()

    def new_puzzle(self, game: Game | None = None, is_reload: bool = False) -> Mode:
        solved = self._profile.progress().puzzles_solved
        if not game:
            game, self._puzzle = Game(self._upcoming(solved).need()), None
        return self.open(game, is_reload, mode="puzzle", number=solved + 1)

    def look_ahead(self, agenda: Agenda, mode: Mode) -> None:
        if _is_puzzle(mode):
            agenda.want(self._upcoming(mode.number), AHEAD)

    def _upcoming(self, solved: int) -> Inquiry[Position]:
        if not self._puzzle:
            self._puzzle = Inquiry(search_puzzle(self._profile.random.getrandbits(32), solved))
        return self._puzzle

    def next_mistake(self, on_table: Mode, own: GameMode) -> Mode | None:
        """The newest mistake that is still to be mended, or the one after that on the table."""
        waiting = self._profile.mistakes()
        here = [at for at, each in enumerate(waiting) if _is_start(each, on_table.game)]
        for mistake in (waiting * 2)[here[0] + 1 if here and on_table.name == "puzzle" else 0 :]:
            with suppress(TrefoilError):
                start = parse_linked_layout(mistake.layout, variant_named(mistake.variant_id))
                return self.mistake(Game(start), own)
        return None

    def mistake(self, game: Game, own: GameMode, is_reload: bool = False) -> Mode:
        """Practise a position. That is help with the deal that it is from."""
        mistake = next((e for e in self._profile.progress().mistakes if _is_start(e, game)), None)
        if mistake and mistake.in_deal:
            note_help(self._profile.storage, mistake.in_variant_id, mistake.in_deal)
        is_from_own = mistake and mistake[2:] == (own.game.variant.id, own.game.deal)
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


def _is_puzzle(mode: Mode) -> bool:
    return mode.name == "puzzle" and mode.number > 0


def _is_start(mistake: Mistake, game: Game) -> bool:
    return mistake[:2] == (game.variant.id, linked_layout(game.position_at(0)))

"""Finding the lesson, the puzzle or the layout to put on the table."""

from contextlib import suppress

from trefoil.app.agenda import AHEAD, Agenda, Inquiry
from trefoil.app.modes.base import Mode
from trefoil.app.modes.layouts import LayoutMode, LessonMode, PuzzleMode
from trefoil.coach.lessons import LESSONS
from trefoil.coach.puzzles import search_puzzle
from trefoil.engine.errors import NotationError, TrefoilError, quoted
from trefoil.engine.game import Game
from trefoil.engine.layouts import linked_layout, parse_layout, parse_linked_layout
from trefoil.engine.rules import Position
from trefoil.engine.variants import TREFOIL, Variant, variant_named
from trefoil.store.profile import Profile
from trefoil.store.progress import Progress, SavedLayout


class Practice:
    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._puzzle: Inquiry[Position] | None = None

    def lesson(self, wanted: int | str) -> Mode:
        if str(wanted) not in map(str, range(1, len(LESSONS) + 1)):
            raise NotationError.because("no-lesson", text=quoted(str(wanted)), most=len(LESSONS))
        number = int(wanted)
        game = Game(parse_linked_layout(LESSONS[number - 1].layout, TREFOIL))
        query = f"?lesson={number}"
        return LessonMode(self._profile, game, query, number, lambda p: p.with_lesson(number))

    def puzzle(self) -> Mode:
        solved = self._profile.progress().puzzles_solved
        game, self._puzzle = Game(self._upcoming(solved).need()), None
        return PuzzleMode(self._profile, game, "?puzzle", solved + 1, Progress.with_puzzle_solved)

    def look_ahead(self, agenda: Agenda, mode: Mode) -> None:
        if mode.name == "puzzle" and mode.number:
            agenda.want(self._upcoming(mode.number), AHEAD)

    def _upcoming(self, solved: int) -> Inquiry[Position]:
        if not self._puzzle:
            self._puzzle = Inquiry(search_puzzle(self._profile.random.getrandbits(32), solved))
        return self._puzzle

    def mistake(self, on_table: Mode, own: Mode) -> Mode | None:
        """The newest mistake that is still to be mended, or the one after that on the table."""
        waiting, here = self._profile.progress().mistakes, _start_of(on_table.game)
        if on_table.name == "puzzle" and here in waiting:
            waiting = (waiting * 2)[waiting.index(here) + 1 :]
        for mistake in waiting:
            with suppress(TrefoilError):
                game = _restored(mistake)
                if _is_from(own.game, game.position):  # the coach is about to show its answer
                    own.note_help()
                return self._mending(mistake, game)
        return None

    def _mending(self, slip: SavedLayout, game: Game) -> Mode:
        return PuzzleMode(self._profile, game, "", 0, lambda p: p.with_mistake_mended(*slip[:2]))

    def typed_layout(self, text: str, variant: Variant) -> Mode:
        is_linked = len(text.split()) == 1 and "-" in text and ":" not in text
        start = (parse_linked_layout if is_linked else parse_layout)(text, variant)
        mode = LayoutMode(self._profile, Game(start))
        mode.note_move()
        return mode

    def linked_layout(self, game: Game) -> Mode:
        """A link's layout. If that is the one last played, as on a reload, it carries on."""
        saved = self._profile.progress().own_layout
        resumes = saved and not game.cursor and saved._replace(moves="") == _start_of(game)
        return LayoutMode(self._profile, _restored(saved) if saved and resumes else game)

    def last_layout(self) -> Mode | None:
        saved = self._profile.progress().own_layout
        return LayoutMode(self._profile, _restored(saved)) if saved else None


def _start_of(game: Game) -> SavedLayout:
    return SavedLayout(game.variant.id, linked_layout(game.position_at(0)))


def _restored(saved: SavedLayout) -> Game:
    game = Game(parse_linked_layout(saved.layout, variant_named(saved.game)))
    for move in saved.moves.split():
        game.play(move)
    return game


def _is_from(game: Game, start: Position) -> bool:
    """Whether a game that is not won has passed through a position."""
    played = (game.position_at(cursor) for cursor in range(game.last_cursor + 1))
    layouts = (linked_layout(each) for each in played if each.home == start.home)
    return not game.position.is_won and linked_layout(start) in layouts

"""Round a lesson, a puzzle or a layout."""

from trefoil.app.intents import Show, Study
from trefoil.app.modes.lesson import Lesson
from trefoil.app.modes.puzzle import Puzzle
from trefoil.app.state import State
from trefoil.coach.lessons import LESSONS
from trefoil.engine.cards import Card
from trefoil.text.words import Words
from trefoil.view import coaching
from trefoil.view.model import Notice, Scene
from trefoil.view.nodes import button
from trefoil.view.scenes import ending
from trefoil.view.scenes.common import go_back, playing_tools, tool, with_answer


def scene(state: State, words: Words) -> Scene:
    mode = state.mode
    tools = playing_tools(state, words, tool(words, "tool.own-game", "back", "own-game"))
    marks: tuple[tuple[Card, str], ...] = ()
    if isinstance(mode, Lesson):
        title = words(f"lesson.{mode.lesson.name}.title")
        number = words("lesson.number", number=mode.number, total=len(LESSONS))
        notice = _lesson(mode, words)
        if not mode.game.cursor:
            marks = tuple((card, "kin") for card in _named_cards(mode).values())
    elif isinstance(mode, Puzzle):
        title = (
            words("title.mistake") if mode.mistake else words("title.puzzle", number=mode.number)
        )
        number, notice = "", _puzzle(state, mode, words)
    else:
        title, number = words(f"game.{mode.game.variant.id}"), words("title.layout")
        notice = _layout(state, words)
    return Scene(title, number, with_answer(notice, state, words), tools, marks=marks)


def _named_cards(mode: Lesson) -> dict[str, Card]:
    return {name: Card.parse(card) for name, card in mode.lesson.cards.items()}


def _lesson(mode: Lesson, words: Words) -> Notice:
    key = f"lesson.{mode.lesson.name}"
    if not mode.game.cursor:
        return Notice(words(f"{key}.intro", **_named_cards(mode)), tone="panel")
    if mode.standing.round != "par":
        return Notice(words("lesson.go-on", rule=words(f"{key}.rule")), tone="panel")
    onward = button(words("button.next-lesson"), Study(mode.number + 1), "primary")
    if mode.number == len(LESSONS):
        onward = button(words("button.try-puzzle"), "puzzle", "primary")
    return Notice(words("lesson.done", rule=words(f"{key}.rule")), (onward,), "panel")


def _puzzle(state: State, mode: Puzzle, words: Words) -> Notice:
    par = mode.standing.par
    if mode.standing.round == "par":
        more = state.records and state.records.progress.mistakes
        onward = button(words("button.next-puzzle"), "puzzle", "primary")
        if mode.mistake and more:
            onward = button(words("button.next-mistake"), "mistakes", "primary")
        return Notice(
            words("puzzle.solved"), (onward, button(words("menu.share"), "share-deal")), "panel"
        )
    if mode.slip:
        return Notice(coaching.slip(mode.slip, words), go_back(state, words, "primary"), "panel")
    if not par:
        return Notice(words("wait.thinking"), tone="panel")
    key = "puzzle.mistake" if mode.mistake else "puzzle.goal"
    return Notice(words(key, par=par.least), tone="panel")


def _layout(state: State, words: Words) -> Notice:
    standing = state.mode.standing
    actions = (button(words("button.review"), "review"), button(words("menu.share"), Show("share")))
    if standing.round == "par":
        return Notice(
            words("layout.done" if standing.is_par_proven else "verdict.best-found"),
            actions,
            "panel",
        )
    if standing.outcome == "lost":
        return Notice(
            ending.loss(state, words), (*go_back(state, words, "primary"), *actions), "panel"
        )
    if notice := ending.round_end(state, words):
        return notice
    if state.mode.slip:
        return Notice(coaching.slip(state.mode.slip, words), go_back(state, words), "warning")
    return Notice("" if state.mode.game.cursor else words("layout.goal"))

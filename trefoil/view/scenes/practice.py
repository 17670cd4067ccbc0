"""What is shown around a lesson, a puzzle or a layout."""

from trefoil.app.intents import OpenLesson, Show
from trefoil.app.snapshot import Snapshot, Table
from trefoil.coach.lessons import LESSONS
from trefoil.engine.cards import DECK, Card
from trefoil.text.words import Words
from trefoil.view import coaching
from trefoil.view.model import Notice, Scene
from trefoil.view.nodes import button
from trefoil.view.scenes import ending
from trefoil.view.scenes.common import (
    find_better,
    go_back,
    playing_tools,
    tool,
    with_answer,
    with_collect,
)
from trefoil.view.status import searching


def scene(snapshot: Snapshot, words: Words) -> Scene:
    table = snapshot.table
    tools = playing_tools(snapshot, words, tool(words, "tool.own-game", "back", "own-game"))
    marks: tuple[tuple[Card, str], ...] = ()
    if table.mode == "lesson":
        title = words(f"lesson.{LESSONS[table.number - 1].name}.title")
        number = words("lesson.number", number=table.number, total=len(LESSONS))
        notice = _lesson(table, words)
        if not table.game.cursor:
            marks = tuple((card, "kin") for card in _named_cards(table).values())
    elif table.mode == "puzzle":
        title = (
            words("title.mistake")
            if not table.number
            else words("title.puzzle", number=table.number)
        )
        number, notice = "", _puzzle(snapshot, table, words)
    else:
        title, number = words(f"game.{table.game.variant.id}"), words("title.layout")
        notice = _layout(snapshot, words)
    notice = with_answer(notice, snapshot, words)
    notice = notice if table.mode == "lesson" else with_collect(notice, snapshot, words)
    return Scene(title, number, notice, tools, marks=marks)


def _named_cards(table: Table) -> dict[str, Card]:
    return {name: Card.parse(card) for name, card in LESSONS[table.number - 1].cards.items()}


def _lesson(table: Table, words: Words) -> Notice:
    key = f"lesson.{LESSONS[table.number - 1].name}"
    if not table.game.cursor:
        return Notice(words(f"{key}.intro", **_named_cards(table)), tone="panel")
    if table.standing.round != "par":
        return Notice(words("lesson.go-on", rule=words(f"{key}.rule")), tone="panel")
    onward = button(words("button.next-lesson"), OpenLesson(table.number + 1), "primary")
    if table.number == len(LESSONS):
        onward = button(words("button.try-puzzle"), "puzzle", "primary")
    return Notice(words("lesson.done", rule=words(f"{key}.rule")), (onward,), "panel")


def _puzzle(snapshot: Snapshot, table: Table, words: Words) -> Notice:
    par = table.standing.par
    if table.standing.round == "par":
        more = snapshot.achievements and snapshot.achievements.mistakes
        onward = button(words("button.next-puzzle"), "puzzle", "primary")
        if not table.number and more:
            onward = button(words("button.next-mistake"), "mistakes", "primary")
        return Notice(
            words("puzzle.solved"), (onward, button(words("menu.share"), "share-deal")), "panel"
        )
    if table.advice.slip:
        return Notice(
            coaching.slip(table.advice.slip, words), go_back(snapshot, words, "primary"), "panel"
        )
    if not par:
        return Notice(searching(snapshot, words), tone="panel")
    if not table.number:
        return Notice(words("puzzle.mistake", par=par.least), tone="panel")
    return Notice(words("puzzle.goal" if par.least == len(DECK) else "layout.goal"), tone="panel")


def _layout(snapshot: Snapshot, words: Words) -> Notice:
    standing = snapshot.table.standing
    actions = (button(words("button.review"), "review"), button(words("menu.share"), Show("share")))
    if standing.round == "par":
        return Notice(
            words("layout.done" if standing.is_par_proven else "verdict.best-found"),
            actions,
            "panel",
        )
    if standing.outcome == "lost":
        return Notice(
            ending.loss(snapshot, words),
            (*go_back(snapshot, words, "primary"), *(find_better(snapshot, words) or actions)),
            "panel",
        )
    if notice := ending.round_end(snapshot, words):
        return notice
    if snapshot.table.advice.slip:
        return Notice(
            coaching.slip(snapshot.table.advice.slip, words), go_back(snapshot, words), "warning"
        )
    return Notice("" if snapshot.table.game.cursor else words("layout.goal"))

"""What is shown around a lesson, a puzzle or a layout."""

from trefoil.app.intents import Intent, OpenLesson, Show
from trefoil.app.snapshot import Puzzle, Snapshot, Table
from trefoil.coach.lessons import LESSONS, Lesson
from trefoil.engine.cards import Card
from trefoil.engine.layouts import linked_layout
from trefoil.text.words import Words
from trefoil.view import coaching
from trefoil.view.model import Notice, Scene
from trefoil.view.nodes import button
from trefoil.view.scenes import common, ending
from trefoil.view.status import searching


def scene(snapshot: Snapshot, words: Words) -> Scene:
    table = snapshot.table
    marks: tuple[tuple[Card, str], ...] = ()
    level = ""
    if table.mode == "lesson":
        lesson = LESSONS[table.number - 1]
        title = words(f"lesson.{lesson.name}.title")
        number = words("lesson.number", number=table.number, total=len(LESSONS))
        notice = _lesson(lesson, table, words)
        if not table.game.cursor:
            marks = tuple((card, "kin") for card in lesson.cards.values())
    elif table.mode == "puzzle":
        puzzle = table.puzzle
        assert puzzle
        title = words("title.mistake" if puzzle.is_from_a_game else "title.puzzle")
        number = words("puzzle.rated", rating=str(puzzle.rating)) * bool(puzzle.rating)
        notice, level = _puzzle(snapshot, puzzle, words), _own_rating(snapshot, puzzle, words)
    else:
        title, number = words(f"game.{table.game.variant.id}"), words("title.layout")
        notice = _layout(snapshot, words)
    notice = common.with_answer(notice, snapshot, words)
    notice = notice if table.mode == "lesson" else common.with_collect(notice, snapshot, words)
    return Scene(title, number, notice, common.playing_tools(snapshot, words), level, marks)


def _lesson(lesson: Lesson, table: Table, words: Words) -> Notice:
    key = f"lesson.{lesson.name}"
    if not table.game.cursor:
        return Notice(words(f"{key}.intro", **lesson.cards), tone="panel")
    if table.standing.is_jammed and table.game.position.can_draw:
        return Notice(words("end.jam-draw"), tone="panel")
    if table.standing.round != "par":
        return Notice(words("lesson.go-on", rule=words(f"{key}.rule")), tone="panel")
    onward = button(words("button.next-lesson"), OpenLesson(table.number + 1), "primary")
    if table.number == len(LESSONS):
        onward = button(words("button.try-puzzle"), "puzzle", "primary")
    return Notice(words("lesson.done", rule=words(f"{key}.rule")), (onward,), "panel")


def _own_rating(snapshot: Snapshot, puzzle: Puzzle, words: Words) -> str:
    if puzzle.is_mistake:
        return "" if puzzle.is_from_a_game else words("puzzle.unrated")
    change = f" ({puzzle.change:+})".replace("-", "\N{MINUS SIGN}") if puzzle.change else ""
    return words("puzzle.your-rating", rating=str(snapshot.rating)) + change


def _puzzle(snapshot: Snapshot, puzzle: Puzzle, words: Words) -> Notice:
    table, par = snapshot.table, snapshot.table.standing.par
    if table.standing.round == "par":
        return _solved(snapshot, puzzle, words)
    if table.advice.slip:
        skip = () if puzzle.is_from_a_game else (button(words("button.next-puzzle"), "puzzle"),)
        actions = (*common.go_back(snapshot, words, "primary"), *skip)
        rating = _own_rating(snapshot, puzzle, words)
        return Notice(coaching.slip(table.advice.slip, words), actions, "panel", spoken=rating)
    if not par:
        return Notice(searching(snapshot, words), tone="panel")
    if puzzle.is_mistake and puzzle.is_clean:
        return Notice(words("puzzle.mistake", par=par.least), tone="panel")
    if puzzle.is_rated:
        return Notice(words("puzzle.goal"), tone="panel")
    return Notice(words("layout.goal" if puzzle.change is None else "puzzle.go-on"), tone="panel")


def _solved(snapshot: Snapshot, puzzle: Puzzle, words: Words) -> Notice:
    waiting = puzzle.mistakes
    layout = linked_layout(snapshot.table.game.position_at(0))
    others = [each for each in waiting if each.layout != layout]
    key = "puzzle.solved-clean" if puzzle.is_clean else "puzzle.solved"
    text = words(key if len(others) == len(waiting) else "puzzle.comes-back")
    onward: list[tuple[str, Intent]] = [(words("button.next-puzzle"), "puzzle")]
    if not puzzle.is_mistake:
        onward.append((words("menu.share"), "share-deal"))
        if puzzle.was_just_rated and (puzzle.change or 0) > 0:
            text += " " + words("puzzle.rises", rating=str(snapshot.rating))
    elif others:
        onward.insert(not puzzle.is_from_a_game, (words("button.next-mistake"), "next-mistake"))
    actions = (button(*each, "" if place else "primary") for place, each in enumerate(onward))
    return Notice(text, tuple(actions), "panel")


def _layout(snapshot: Snapshot, words: Words) -> Notice:
    standing = snapshot.table.standing
    actions = (button(words("button.review"), "review"), button(words("menu.share"), Show("share")))
    if standing.round == "par":
        key = "layout.done" if standing.is_par_proven else "verdict.best-found"
        return Notice(words(key), actions, "panel")
    if standing.outcome == "lost":
        again = common.go_back(snapshot, words, "primary")
        again += common.find_better(snapshot, words) or actions
        return ending.loss(snapshot, words)._replace(actions=again)
    if notice := ending.round_end(snapshot, words):
        return notice
    if slip := snapshot.table.advice.slip:
        return Notice(coaching.slip(slip, words), common.go_back(snapshot, words), "warning")
    return Notice("" if snapshot.table.game.cursor else words("layout.goal"))

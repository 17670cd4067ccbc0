"""Dialogs that choose what to play: a game, a level, a number, a lesson, a mistake or a layout."""

from datetime import date

from trefoil.app.intents import ChooseGame, NewDeal, OpenLesson, OpenMistake, Show
from trefoil.app.snapshot import Snapshot
from trefoil.coach.lessons import LESSONS
from trefoil.coach.levels import LEVELS, has_levels
from trefoil.engine.variants import VARIANTS
from trefoil.solver.winnable import WINNABLE
from trefoil.store.progress import Mistake
from trefoil.store.settings import KINDS
from trefoil.text.words import Words
from trefoil.view.nodes import Content, Node, button, buttons, choice, node, text, toggle

_EXAMPLE_LAYOUT = "KC 10H QS\nJH KH\nQH KS"


def games(snapshot: Snapshot, words: Words) -> Content:
    listed, own = [], snapshot.own.variant
    for game in VARIANTS.values():
        about = words(f"game.{game.id}.about", share=WINNABLE[game.id])
        listed.append(toggle(words(f"game.{game.id}"), ChooseGame(game), game == own, about))
    level = words(f"level.{snapshot.settings.level}")
    by_level = button(words("menu.levels"), Show("levels"), detail=level)
    deals = buttons([by_level, button(words("menu.goto"), Show("goto"))])
    note = text(words("games.text"), "quiet")
    return words("menu.games"), [deals, buttons(listed, "list described"), note]


def levels(snapshot: Snapshot, words: Words) -> Content:
    variant, chosen = snapshot.own.variant, snapshot.settings.level
    is_graded = has_levels(variant)
    if chosen in LEVELS and not is_graded:
        chosen = "winnable"
    listed = (
        toggle(words(f"level.{kind}"), NewDeal(kind), kind == chosen, _about(kind, snapshot, words))
        for kind in KINDS
        if is_graded or kind not in LEVELS
    )
    game = words(f"game.{variant.id}")
    note = words("levels.text") if is_graded else words("fault.no-levels", game=game)
    return words("menu.levels"), [text(note), buttons(listed, "list described")]


def _about(kind: str, snapshot: Snapshot, words: Words) -> str:
    if snapshot.own.variant.rounds == 1 and kind not in LEVELS:
        return words("level.any.about-single" if kind == "any" else "level.winnable.about-single")
    return words(f"level.{kind}.about")


def learn(done: frozenset[int], words: Words) -> Content:
    lessons = []
    for number, lesson in enumerate(LESSONS, 1):
        label = words("learn.lesson", number=number, title=words(f"lesson.{lesson.name}.title"))
        mark = words("learn.done") if number in done else ""
        lessons.append(button(label, OpenLesson(number), detail=mark))
    own = button(words("layout.title"), Show("layout"), detail=words("learn.layout"))
    return words("learn.lessons"), [buttons(lessons, "list"), buttons([own], "list described")]


def mistakes(waiting: list[Mistake], words: Words) -> Content:
    listed = (button(_source(e, words), OpenMistake(e), detail=_cost(e, words)) for e in waiting)
    note = text(words("mistakes.text" if waiting else "mistakes.none"))
    return words("menu.mistakes"), [note, buttons(listed, "list described") if waiting else None]


def _source(mistake: Mistake, words: Words) -> str:
    if mistake.rating:
        return f"{words('title.puzzle')} {words('puzzle.rated', rating=str(mistake.rating))}"
    if mistake.daily:
        return words("title.daily-of", day=date.fromisoformat(mistake.daily))
    variant_id = mistake.in_variant_id if mistake.in_variant_id in VARIANTS else mistake.variant_id
    game = words(f"game.{variant_id}")
    return words("title.deal", game=game, number=str(mistake.in_deal)) if mistake.in_deal else game


def _cost(mistake: Mistake, words: Words) -> str:
    key = "slip.redeal" if mistake.redeal else "slip.cost"
    return words(key, number=mistake.move, count=mistake.cost) if mistake.cost else ""


def go_to(snapshot: Snapshot, words: Words) -> Content:
    field = _field("input", inputmode="numeric", enterkeyhint="go")
    form = _form("goto", snapshot, words, node("div", field, _play(words), class_="buttons row"))
    key = "goto.text" if snapshot.own.variant.rounds > 1 else "goto.text-single"
    return words("menu.goto"), [form, text(words(key), "quiet")]


def layout(snapshot: Snapshot, has_last: bool, words: Words) -> Content:
    draft, fault = snapshot.draft, snapshot.response.form_fault
    variant = VARIANTS.get(draft.variant_id, snapshot.own.variant)
    field = _field(
        "textarea",
        rows="7",
        placeholder=_EXAMPLE_LAYOUT,
        spellcheck="false",
        autocapitalize="characters",
        value=draft.text,
        aria_invalid="true" if fault else "",
        data_line=str(fault.facts.get("line", "")) if fault else "",
    )
    names = {id_: words(f"game.{id_}") for id_ in VARIANTS}
    games = choice(words("layout.game"), names, variant.id)
    last = button(words("layout.last"), "last-layout"), button(words("layout.edit"), "edit-layout")
    empty = f" {words('layout.empty-fans')}" if variant.uses_empty_fans else ""
    return words("layout.title"), [
        text(words("layout.text") + empty),
        _form("layout", snapshot, words, field, games, buttons([_play(words)])),
        buttons(last) if has_last else None,
    ]


def _field(tag: str, **attributes: str) -> Node:
    fixed = {"id": "field", "autofocus": "autofocus", "autocomplete": "off"}
    return node(tag, aria_describedby="field-fault", **fixed, **attributes)


def _play(words: Words) -> Node:
    return node("button", words("button.play"), class_="primary")


def _form(name: str, snapshot: Snapshot, words: Words, field: Node, *more: Node) -> Node:
    label, fault = node("label", words(f"{name}.label"), for_="field"), snapshot.response.form_fault
    alert = node("p", words.name(fault) if fault else "", id="field-fault", role="alert")
    return node("form", label, field, alert, *more, name=name)

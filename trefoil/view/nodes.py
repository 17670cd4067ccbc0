"""Parts of the page as plain data, which dom/board/regions.py draws. Text is only ever text."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from trefoil.app.intents import Intent


class Node(NamedTuple):
    tag: str
    attributes: dict[str, str]
    children: "tuple[Node | str, ...]"
    intent: Intent | None = None


# A dialog's title, and what stands under it.
Content = tuple[str, Sequence[Node | None]]


def node(tag: str, *children: Node | str | None, **attributes: str) -> Node:
    """An element. `class_` is class, `aria_label` is aria-label, and what is empty is left out."""
    named = {name.rstrip("_").replace("_", "-"): text for name, text in attributes.items() if text}
    return Node(tag, named, tuple(filter(None, children)))


def text(content: str, style: str = "") -> Node:
    """A paragraph, whose `style` may be "lead", "quiet", "copyable" or "unseen" (only heard)."""
    return node("p", content, class_=style)


def heading(content: str) -> Node:
    return node("h3", content)


def icon(name: str) -> Node:
    return node("svg", node("use", href=f"#{name}"), aria_hidden="true")


def button(
    label: str | Node, intent: Intent, style: str = "", detail: str = "", **attributes: str
) -> Node:
    """A button, whose `style` may be "primary" or "link"."""
    more = (" ", node("small", detail)) if detail else ()
    plain = node("button", label, *more, type="button", class_=style, **attributes)
    return plain._replace(intent=intent)


def toggle(label: str, intent: Intent, is_chosen: bool, detail: str = "") -> Node:
    return button(label, intent, detail=detail, aria_pressed=str(is_chosen).lower())


def buttons(each: Iterable[Node | None], layout: str = "row") -> Node:
    """A group, whose `layout` is "row", "tabs", "tiles", "grid", "list" or "list described"."""
    return node("div", *each, class_=f"buttons {layout}")


def choice(label: str, named: dict[str, str], chosen: str, **attributes: str) -> Node:
    """A labelled menu of values, each with its name."""
    options = (
        # An option with no value attribute would give its text.
        Node("option", {"value": value} | ({"selected": ""} if value == chosen else {}), (name,))
        for value, name in named.items()
    )
    menu = node("select", *options, **attributes)
    return node("label", node("span", label), menu, class_="switch")


def figures(label: str, rows: Sequence[Sequence[str]]) -> Node:
    """A table whose first row and first column are headers."""
    head = node("tr", *(node("th", cell, scope="col") for cell in rows[0]))
    body = (
        node("tr", node("th", name, scope="row"), *(node("td", cell) for cell in cells))
        for name, *cells in rows[1:]
    )
    table = node("table", head, *body)
    return node("div", table, class_="figures", tabindex="0", role="group", aria_label=label)

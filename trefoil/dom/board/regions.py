"""Draws a view's nodes. Elements are changed in place, so they keep their focus and their text."""

from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest

from pyscript import document

from trefoil.app.intents import Intent
from trefoil.dom.browser import Element, Event, listen, set_attribute
from trefoil.view.nodes import Node

_HTML, _SVG = "http://www.w3.org/1999/xhtml", "http://www.w3.org/2000/svg"
_DRAWINGS = {"svg", "use", "path", "circle", "text", "g", "clipPath"}

Nodes = Sequence[Node | str]


class Region:
    """An element whose children a view describes. A press on a button emits that node's intent."""

    def __init__(self, element: Element, emit: Callable[[Intent], None]) -> None:
        self._element, self._emit = element, emit
        self._nodes: Nodes | None = None
        listen(element, "click", self._click)

    def show(self, nodes: Nodes, *, afresh: bool = False) -> None:
        if self._nodes is None or afresh:
            self._element.replaceChildren(*map(_made, nodes))
        elif nodes != self._nodes:
            _patch(self._element, self._nodes, nodes)
        self._nodes = nodes

    def _click(self, event: Event) -> None:
        pressed = event.target.closest("button")
        # A button that is truly disabled would lose the focus.
        if pressed and pressed.getAttribute("aria-disabled") != "true":
            place = list(self._element.querySelectorAll("button")).index(pressed)
            if intent := list(_buttons(self._nodes or ()))[place].intent:
                self._emit(intent)


def _buttons(nodes: Nodes) -> Iterator[Node]:
    for each in nodes:
        if isinstance(each, Node):
            yield from [each] if each.tag == "button" else _buttons(each.children)


def _made(node: Node | str) -> Element:
    if isinstance(node, str):
        return node  # the browser makes it a text node, so it can never become markup
    tag = node.tag
    element = document.createElementNS(_SVG if tag in _DRAWINGS else _HTML, tag)
    for name, value in node.attributes.items():
        element.setAttribute(name, value)
    if tag == "textarea":
        element.value = node.attributes.get("value", "")
    if node.children:
        element.append(*map(_made, node.children))
    return element


def _patch(parent: Element, before: Nodes, after: Nodes) -> None:
    for element, old, new in zip_longest(list(parent.childNodes), before, after):
        if new is None:
            element.remove()
        elif old is None:
            parent.append(_made(new))
        elif old == new:
            continue
        elif isinstance(old, Node) and isinstance(new, Node) and old.tag == new.tag:
            _change_attributes(element, old.attributes, new.attributes)
            if old.children != new.children:
                _patch(element, old.children, new.children)
        else:
            element.replaceWith(_made(new))


def _change_attributes(element: Element, old: dict[str, str], new: dict[str, str]) -> None:
    for name in old | new:
        if old.get(name) != new.get(name):
            set_attribute(element, name, new.get(name))
            # Once a field has been touched, it no longer follows its attributes.
            if name in ("checked", "selected"):
                setattr(element, name, name in new)
            elif name == "value" and element.value != new.get(name, ""):
                element.value = new.get(name, "")

"""Small helpers for talking to JavaScript."""

import asyncio
import json
from collections.abc import Callable, Coroutine, Mapping
from typing import Any

from pyodide.ffi import create_proxy
from pyscript import document, window

Element = Any
Event = Any

root = document.documentElement
computed_style = window.getComputedStyle
_parse_json = window.JSON.parse
_tasks: set[asyncio.Future[None]] = set()


def plain(value: object) -> Any:
    """Lists and dicts as JavaScript's own, with no proxy left to free."""
    return _parse_json(json.dumps(value))


def listen(target: Any, kind: str, handler: Callable[[Event], object], **options: bool) -> None:
    """Add a listener that lasts as long as the page. Its proxy is never freed."""
    target.addEventListener(kind, create_proxy(handler), plain(options))


def launch(work: Coroutine[Any, Any, None]) -> None:
    task = asyncio.ensure_future(work)
    _tasks.add(task)  # asyncio keeps only a weak reference
    task.add_done_callback(_tasks.discard)


def by_id(name: str) -> Element:
    return document.getElementById(name)


def by_data(name: str) -> dict[str, Element]:
    """The elements that have a data attribute, by its value."""
    found = document.querySelectorAll(f"[data-{name}]")
    return {element.getAttribute(f"data-{name}"): element for element in found}


class Attributes:
    """An element's attributes. It remembers what it has set, since each call has a cost."""

    def __init__(self, element: Element) -> None:
        self._element = element
        self._shown: dict[str, str | None] = {}

    def show(self, wanted: Mapping[str, str | None]) -> None:
        for name, value in wanted.items():
            if name not in self._shown or self._shown[name] != value:
                self._shown[name] = value
                set_attribute(self._element, name, value)


def set_attribute(element: Element, name: str, value: str | None) -> None:
    if value is None:
        element.removeAttribute(name)
    else:
        element.setAttribute(name, value)


class Timer:
    """One timeout that can be set again and again."""

    def __init__(self, action: Callable[[], object]) -> None:
        self._action = create_proxy(action)
        self._handle = 0

    def set(self, milliseconds: float | None) -> None:
        window.clearTimeout(self._handle)
        if milliseconds is not None:
            self._handle = window.setTimeout(self._action, milliseconds)


class AfterFrame:
    """One action, put off until the browser has drawn its next frame."""

    def __init__(self, action: Callable[[], object]) -> None:
        self._action = action
        self._timer = Timer(self.hurry)
        self._on_frame = create_proxy(lambda _: self._timer.set(0))
        self.is_due = False

    def request(self) -> None:
        self.is_due = True
        window.requestAnimationFrame(self._on_frame)

    def hurry(self) -> None:
        """Do it now, if it is still to be done."""
        if self.is_due:
            self.is_due = False
            self._action()

"""Draws all that surrounds the cards: status, notice, chart, toolbar and the stock's words."""

from collections.abc import Callable

from pyscript import document

from trefoil.app.intents import Intent, Seek, Show
from trefoil.dom.board.regions import Region
from trefoil.dom.browser import Attributes, by_id, listen, root
from trefoil.view.model import Step, View


class Controls:
    def __init__(self, emit: Callable[[Intent], None]) -> None:
        stock = document.querySelector("[data-pile=stock]")
        self._page, self._notice = Attributes(root), Attributes(by_id("notice"))
        self._stock, self._stock_words = Attributes(stock), Attributes(stock.firstElementChild)
        self._chart, self._actions, self._tools = (
            Region(by_id(name), emit) for name in ("chart", "notice-actions", "toolbar")
        )
        self._goal, self._text = Attributes(by_id("goal")), Attributes(by_id("notice-text"))
        self._announcer = by_id("announcer")
        self._texts: dict[str, str] = {}
        listen(by_id("goal"), "click", lambda _: emit(Show("par")))
        listen(by_id("chart"), "input", lambda event: emit(Seek(int(event.target.value))))

    def show_hooks(self, step: Step) -> None:
        self._page.show(step.page)
        self._stock.show(step.stock)

    def show(self, view: View) -> None:
        self._page.show(view.page)
        self._stock.show(view.stock)
        self._stock_words.show(view.stock_words)
        notice = f"{view.notice.text} {view.warning}".strip()
        for name, text in (*view.texts.items(), ("notice-text", notice)):
            if self._texts.get(name) != text:
                by_id(name).textContent = self._texts[name] = text
        self._notice.show({"data-tone": view.notice.tone})
        self._text.show({"data-more": view.notice.more or None})
        self._goal.show(view.goal)
        self._chart.show(view.chart)
        self._actions.show(view.notice.actions)
        self._tools.show(view.tools)
        if view.speech:
            # A new node, so that the same words said twice are read twice.
            self._announcer.replaceChildren(view.speech)

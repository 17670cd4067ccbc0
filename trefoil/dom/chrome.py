"""Paints all that surrounds the cards: status, notice, toolbar, stock and settings."""

from pyscript import document

from trefoil.dom.blocks import button
from trefoil.dom.browser import Element, by_id, make, root
from trefoil.store.settings import Settings
from trefoil.ui.view import Notice, View


class Chrome:
    """Remembers what it has set, because each call into the page has a cost."""

    def __init__(self) -> None:
        self._stock = document.querySelector("[data-pile=stock]")
        self._tools = {tool.dataset.command: tool for tool in by_id("toolbar").children}
        self._shown: dict[tuple[str, str], object] = {}

    def _is_new(self, group: str, name: str, value: object) -> bool:
        new = self._shown.get((group, name)) != value
        self._shown[group, name] = value
        return new

    def paint(self, view: View) -> None:
        self._attributes("page", root, {f"data-{name}": text for name, text in view.page.items()})
        self._attributes("stock", self._stock, view.stock)
        for command, tool in self._tools.items():
            disabled = not view.enabled.get(command, True)
            self._attributes(command, tool, {"aria-disabled": str(disabled).lower()})
        for name, text in view.texts.items():
            self.set_text(name, text)
        self._notice(view.notice)
        if self._is_new("settings", "", view.settings):
            _show_settings(view.settings)
        if view.cue.speech:
            # A new node, so that the same words said twice are read twice.
            by_id("announcer").replaceChildren(make("span", view.cue.speech))

    def set_text(self, name: str, text: str) -> None:
        if self._is_new("text", name, text):
            by_id(name).textContent = text

    def _attributes(self, group: str, element: Element, attributes: dict[str, str]) -> None:
        for name, value in attributes.items():
            if self._is_new(group, name, value):
                element.setAttribute(name, value)

    def _notice(self, notice: Notice) -> None:
        self.set_text("notice-text", notice.text)
        if self._is_new("notice", "tone", notice.tone):
            by_id("notice").dataset.tone = notice.tone
        if self._is_new("notice", "actions", notice.actions):
            by_id("notice-actions").replaceChildren(*map(button, notice.actions))


def _show_settings(settings: Settings) -> None:
    looks = {
        "data-theme": settings.theme,
        "data-four-colours": str(settings.four_colours).lower(),
        "data-left-handed": str(settings.left_handed).lower(),
    }
    for name, value in looks.items():
        if root.getAttribute(name) != value:
            root.setAttribute(name, value)
    for field in document.querySelectorAll("#settings input[name]"):
        chosen = getattr(settings, field.name)
        field.checked = chosen == field.value if field.type == "radio" else chosen

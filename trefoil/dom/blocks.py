"""Elements for the buttons, text and figures that a View describes."""

from trefoil.dom.browser import Element, make
from trefoil.ui.view import Action, Block, Buttons, Figures


def button(action: Action, *, toggles: bool = False) -> Element:
    element = make(
        "button",
        action.label,
        type="button",
        data_command=action.command,
        data_argument=action.argument,
        class_=action.style,
        aria_pressed=str(action.style == "chosen").lower() if toggles else "",
    )
    if action.detail:
        element.append(" ", make("small", action.detail))
    return element


def block(content: Block) -> Element:
    if isinstance(content, Buttons):
        group = make("div", class_=f"buttons {content.layout}")
        group.append(*(button(each, toggles=content.layout == "tabs") for each in content.actions))
        return group
    if isinstance(content, Figures):
        return _table(content.rows)
    return make("h3" if content.style == "heading" else "p", content.text, class_=content.style)


def _table(rows: tuple[tuple[str, ...], ...]) -> Element:
    table = make("table")
    table.insertRow().append(*(make("th", text, scope="col") for text in rows[0]))
    for name, *figures in rows[1:]:
        cells = (make("td", text) for text in figures)
        table.insertRow().append(make("th", name, scope="row"), *cells)
    return table

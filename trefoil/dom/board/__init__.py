"""The board takes a view and emits intents. It knows nothing of the app's state."""

from collections.abc import Callable

from pyscript import document

from trefoil.app.intents import Intent
from trefoil.dom.board.arrows import Arrows
from trefoil.dom.board.cards import Cards
from trefoil.dom.board.controls import Controls
from trefoil.dom.board.dialog import Dialog
from trefoil.dom.board.keyboard import Keyboard
from trefoil.dom.board.pointer import Pointers
from trefoil.view.model import Step, View


class Board:
    def __init__(self, emit: Callable[[Intent], None]) -> None:
        self._emit = emit
        self.cards = Cards(self._landed)
        self._arrows = Arrows(self.cards)
        self._controls = Controls(emit)
        self._dialog = Dialog(emit)
        self.pointers = Pointers(self.cards, lambda: self._dialog.name, emit)
        self._keyboard = Keyboard(self.cards, self.pointers, emit)

    def _landed(self) -> None:
        self._arrows.redraw()
        self._emit("cards-landed")

    def show_step(self, step: Step) -> bool:
        """Show a move's first step; False if the whole view must be shown at once."""
        is_sent = self.cards.send_off(step)
        if is_sent:
            self._controls.show_hooks(step)
            self._arrows.show(())
        return is_sent

    def show(self, view: View) -> None:
        had_focus = document.activeElement != document.body
        if self.pointers.is_down and (view.panel or self.cards.would_move(view)):
            self.pointers.forget()  # the press was aimed at a table that has gone
        self.cards.show(view, lambda: self._controls.show(view))
        self._arrows.show(view.arrows)
        self._dialog.show(view.panel)
        self._keyboard.show(view, had_focus=had_focus)

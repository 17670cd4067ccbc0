"""Storing a copy of the table, and its first taps, for the next visit to show before Python."""

from trefoil.app.agenda import NEXT_VISIT, Task
from trefoil.app.app import App
from trefoil.app.early_moves import Row, search_early_moves
from trefoil.store.fields import Json

_TAPS = 3


class FirstPaint:
    def __init__(self) -> None:
        self._stored: Json = {}
        self._rows: Task[list[Row]] | None = None  # while they are being worked out

    @property
    def has_new_rows(self) -> bool:
        return bool(self._rows and self._rows.is_done)

    def store(self, app: App, table: Json | None) -> None:
        """Store `table`, which is None if the next visit would not resume the one shown."""
        self._rows = None
        if not table:
            return
        settings, agenda = app.profile.settings, app.agenda
        aids = [settings.guard, settings.autoplay]
        rows = app.mode.advisor.ask(search_early_moves, app.mode.game, _TAPS, *aids)
        if not app.environment.is_visible:  # there may be no later time
            agenda.run(rows, agenda.budget.leaving)
        self._rows = None if rows.is_done else rows
        table |= {"aids": aids, "rows": agenda.schedule(rows, NEXT_VISIT)}
        if table != self._stored:
            self._stored = table
            app.profile.save_first_paint(table)

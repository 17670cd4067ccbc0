"""Importing a backup a piece at a time, and telling the player what came of it."""

from collections import Counter
from collections.abc import Callable, Generator

from trefoil.app.agenda import AWAITED, Agenda, Task
from trefoil.app.dealer import Dealer
from trefoil.app.intents import Import, Importing, Message
from trefoil.engine.errors import TrefoilError
from trefoil.solver import Search
from trefoil.store.backup import check_size, import_backup
from trefoil.text.words import phrase

_SECONDS_BETWEEN_REPORTS = 0.2

Steps = Generator[float, None, Message]


class Importer:
    """Runs one import at a time, as a search."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._running: tuple[Steps, Task[Importing | Message]] | None = None

    @property
    def is_busy(self) -> bool:
        return self._running is not None

    def start(self, dealer: Dealer, file: Import) -> None:
        if not self._running:
            steps = _import_file(dealer, file)
            self._running = steps, Task(_search_some(steps, self._clock))

    def go_on(self, agenda: Agenda) -> Importing | Message | None:
        """Ask for the next piece. Gives the dialog that shows how it stands, if that is new."""
        if not self._running:
            return None
        steps, piece = self._running
        dialog = agenda.schedule(piece, AWAITED)
        if isinstance(dialog, Importing):
            self._running = steps, Task(_search_some(steps, self._clock))
            agenda.schedule(self._running[1], AWAITED)
        elif piece.is_done:
            self._running = None
            if piece.error:  # unlike a failure of the coach, each of these must be said
                raise piece.error
        return dialog


def _search_some(steps: Steps, clock: Callable[[], float]) -> Search[Importing | Message]:
    """Go on with an import for a moment."""
    until = clock() + _SECONDS_BETWEEN_REPORTS
    try:
        while (share := next(steps)) < 1 and clock() < until:
            yield
    except StopIteration as stop:
        return stop.value  # type: ignore[no-any-return]
    return Importing(share)


def _import_file(dealer: Dealer, file: Import) -> Steps:
    try:
        check_size(file.size)
        report = yield from import_backup(dealer.own.profile, file.content)
    except TrefoilError as error:
        refusal = phrase("import.refused-because", fault=error.fault)
        return Message(phrase("import.refused"), (refusal,))
    dealer.follow_import(report.changed)
    reasons = {fault.reason: fault for fault in report.skipped}
    lines = (
        phrase("import.added", count=report.games_added),
        phrase("import.had", count=report.games_had),
        *[phrase("import.won", count=report.games_won)] * bool(report.games_won),
        phrase("import.results", count=report.results_added),
        *(
            phrase("import.skipped", count=count, fault=reasons[reason])
            for reason, count in Counter(fault.reason for fault in report.skipped).items()
        ),
        phrase("import.settings" if report.is_saved else "import.unsaved"),
    )
    return Message(phrase("import.done"), lines)

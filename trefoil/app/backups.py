"""Importing a backup, and telling the player what came of it."""

from collections import Counter
from collections.abc import Generator

from trefoil.app.dealer import Dealer
from trefoil.app.intents import Import, Message
from trefoil.engine.errors import TrefoilError
from trefoil.store.backup import check_size, import_backup
from trefoil.text.words import phrase


def search_import(dealer: Dealer, file: Import) -> Generator[float, None, Message]:
    """Import a file. At each pause it gives the share that is done."""
    try:
        check_size(file.size)
        report = yield from import_backup(dealer.own.profile, file.content)
    except TrefoilError as error:
        refusal = phrase("import.refused-because", fault=error.fault)
        return Message(phrase("import.refused"), (refusal,))
    dealer.follow_import(report.changed)
    faults = {fault.reason: fault for fault in report.skipped}
    skipped = Counter(fault.reason for fault in report.skipped)
    lines = (
        phrase("import.added", count=report.games_added),
        phrase("import.had", count=report.games_had),
        *[phrase("import.won", count=report.games_won)] * bool(report.games_won),
        phrase("import.results", count=report.results_added),
        *(phrase("import.skipped", count=skipped[why], fault=faults[why]) for why in skipped),
        phrase("import.settings" if report.is_saved else "import.unsaved"),
    )
    return Message(phrase("import.done"), lines)

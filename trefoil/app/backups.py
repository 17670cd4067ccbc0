"""Importing a backup, and telling the player what came of it."""

from collections import Counter

from trefoil.app.dealer import Dealer
from trefoil.app.intents import Import, Message
from trefoil.engine.errors import TrefoilError
from trefoil.store.backup import check_size, import_backup
from trefoil.text.words import phrase


def import_file(dealer: Dealer, file: Import) -> Message:
    try:
        check_size(file.size)
        report = import_backup(dealer.session.profile, file.content)
    except TrefoilError as error:
        refusal = phrase("import.refused-because", fault=error.fault)
        return Message(phrase("import.refused"), (refusal,))
    dealer.session.after_import()
    dealer.follow_session()
    reasons = {skipped.why.reason: skipped.why for skipped in report.skipped}
    lines = (
        phrase("import.added", count=report.games_added),
        phrase("import.had", count=report.games_had),
        phrase("import.results", count=report.results_added),
        *(
            phrase("import.skipped", count=count, fault=reasons[reason])
            for reason, count in Counter(each.why.reason for each in report.skipped).items()
        ),
        phrase("import.settings" if report.is_saved else "import.unsaved"),
    )
    return Message(phrase("import.done"), lines)

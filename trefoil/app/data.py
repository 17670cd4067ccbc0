"""Backups, as the player meets them: a file out, a file in, and what came of it."""

from collections import Counter

from trefoil.app.intents import Import, Message
from trefoil.app.state import State
from trefoil.engine.errors import TrefoilError
from trefoil.store.backup import check_size, export_backup, import_backup
from trefoil.text.words import say


def export(state: State) -> None:
    state.own.session.save()
    state.errand, state.backup = "export", export_backup(state.profile)


def take_in(state: State, file: Import) -> bool:
    """True if the game on the table has changed."""
    try:
        check_size(file.size)
        report = import_backup(state.profile, file.content)
    except TrefoilError as error:
        refusal = say("import.refused-because", fault=error.fault)
        state.dialog = Message(say("import.refused"), (refusal,))
        return False
    reasons = {skipped.why.reason: skipped.why for skipped in report.skipped}
    lines = [
        say("import.added", count=report.games_added),
        say("import.had", count=report.games_had),
        say("import.results", count=report.results_added),
        *(
            say("import.skipped", count=count, fault=reasons[reason])
            for reason, count in Counter(each.why.reason for each in report.skipped).items()
        ),
        say("import.settings" if report.is_saved else "import.unsaved"),
    ]
    state.dialog = Message(say("import.done"), tuple(lines))
    state.settings = state.profile.settings()
    return state.own.session.after_import()

"""Text that leaves the page: shared links, results and problem reports."""

from trefoil.engine.errors import TrefoilError
from trefoil.links import query_for
from trefoil.queries import encode_query
from trefoil.ui import words
from trefoil.ui.state import State

# Hosts refuse much longer addresses.
_LONGEST_REPORT_LINK = 4_000


def share(state: State, what: str, site: str) -> tuple[str, str]:
    """The text and the link for a "deal", a "position" or a "result"."""
    link = site + query_for(state.game, with_moves=what == "position")
    return (_result(state) if what == "result" else ""), link


def _result(state: State) -> str:
    """Says how it went, but names no card, move or par."""
    game, attempt = state.game, state.session.attempt
    name = f"Trefoil daily {attempt.daily}" if attempt.daily else words.title(attempt)
    if not game.position.is_won:
        return f"{name}: not won this time. Can you?"
    help_taken = "with help" if attempt.helped else "unaided"
    return f"{name}: won {help_taken} in {words.clock(attempt.milliseconds)} ☘"


def report(state: State, site: str, version: str, browser: str) -> str:
    try:
        link = site + query_for(state.game, with_moves=True)
    except TrefoilError:
        link = ""
    if not 0 < len(link) <= _LONGEST_REPORT_LINK:
        link = f"{site}{query_for(state.game, with_moves=False)} (too many moves to include)"
    return (
        "What happened, or what would you like?\n\n\n"
        f"Position: {link}\nVersion: {version}\nBrowser: {browser}\n"
    )


def report_address(issues_url: str, text: str) -> str:
    return f"{issues_url}{'&' if '?' in issues_url else '?'}{encode_query({'body': text})}"

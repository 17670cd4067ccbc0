"""Text that leaves the page: shared links, results, problem reports and backups."""

from trefoil.app.intents import Errand
from trefoil.app.links import MOST_MOVES, query_for
from trefoil.app.queries import encode_query
from trefoil.app.state import State
from trefoil.engine.game import Game
from trefoil.text.words import Words
from trefoil.view.model import Task
from trefoil.view.scenes.own_game import heading
from trefoil.view.status import duration

# GitHub Pages refuses an address of over about 7,300 characters.
LONGEST_LINK = 7_000
# A report is itself sent in an address, escaped once more.
_LONGEST_REPORTED_LINK = 4_000


def task_for(errand: Errand, state: State, words: Words) -> Task:
    game, site = state.mode.game, state.host.address
    match errand:
        case "share-position":
            return Task(errand, "", position_link(game, site), "copied.link")
        case "share-deal":
            return Task(errand, "", site + query_for(game, with_moves=False), "copied.link")
        case "share-result":
            link = site + query_for(state.own.game, with_moves=False)
            return Task(errand, _result(state, words), link, "copied.link")
        case "report":
            return _report(state, words)
        case "export":
            return Task(errand, state.backup, f"trefoil-backup-{state.today}.json")
    return Task(errand)


def position_link(game: Game, site: str, longest: int = LONGEST_LINK) -> str:
    """Empty if it would be too long."""
    if game.moves_before(game.cursor) > MOST_MOVES:
        return ""
    link = site + query_for(game, with_moves=True)
    return link if len(link) < longest else ""


def _result(state: State, words: Words) -> str:
    """Says how it went, but names no card, move or par."""
    attempt = state.own.attempt
    name = " ".join(heading(attempt, words))
    if attempt.daily:
        name = words("shared.daily", day=attempt.daily)
    if not state.own.session.is_own_win:
        return words("shared.lost", game=name)
    key = "shared.won-helped" if attempt.helped else "shared.won"
    return words(key, game=name, time=duration(attempt.milliseconds))


def _report(state: State, words: Words) -> Task:
    host, game = state.host, state.mode.game
    link = position_link(game, host.address, _LONGEST_REPORTED_LINK)
    link = link or words("report.no-moves", link=host.address + query_for(game, with_moves=False))
    text = words("report.text", link=link, version=host.version, browser=host.browser)
    if not host.issues_url:
        return Task("report", text, "", "copied.report")
    joint = "&" if "?" in host.issues_url else "?"
    return Task("report", text, host.issues_url + joint + encode_query({"body": text}))

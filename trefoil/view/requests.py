"""Text that leaves the page: shared links, results, problem reports and backups."""

from trefoil.app.intents import RequestKind
from trefoil.app.links import MOST_MOVES, query_for
from trefoil.app.queries import encode_query
from trefoil.app.snapshot import Snapshot
from trefoil.engine.cards import DECK
from trefoil.engine.game import Game
from trefoil.store.accuracy import Accuracy
from trefoil.store.saves import SOLVED, Save
from trefoil.text.words import Words
from trefoil.view.model import Request
from trefoil.view.scenes.own_game import heading, traps_avoided
from trefoil.view.status import duration

# GitHub Pages refuses an address of over about 7,300 characters.
LONGEST_LINK = 7_000
# A report is itself sent in an address, escaped once more.
_LONGEST_REPORTED_LINK = 4_000
_NEAR_PAR = 3  # cards


def request_for(kind: RequestKind, snapshot: Snapshot, words: Words) -> Request:
    game, site = snapshot.table.game, snapshot.environment.address
    cue = snapshot.response.cue
    match kind:
        case "share-position":
            return Request(kind, "", position_link(game, site), cue.copies)
        case "share-deal":
            return Request(kind, "", site + query_for(game, with_moves=False), cue.copies)
        case "share-result" if result := cue.result:
            link = site + query_for(snapshot.played.game, with_moves=False)
            text = _result(*result, snapshot.settings.has_coach, words)
            return Request(kind, text, link, cue.copies)
        case "report":
            return _report(snapshot, words)
        case "export":
            return Request(kind, *cue.file)
    return Request(kind)


def position_link(game: Game, site: str, longest: int = LONGEST_LINK) -> str:
    """The link to a game with its moves; empty if it would be too long."""
    if game.moves_before(game.cursor) > MOST_MOVES:
        return ""
    link = site + query_for(game, with_moves=True)
    return link if len(link) < longest else ""


def _result(save: Save, game: Game, has_coach: bool, words: Words) -> str:
    """How the game went, in a few lines that name no card, move or par."""
    name = words("shared.daily", day=save.daily) if save.daily else " ".join(heading(save, words))
    key = "shared.won-helped" if save.helped else "shared.won"
    key = "shared.clean" if save.is_clean and has_coach else key
    key = key if save.status == SOLVED else "shared.lost"
    key = "shared.won-once" if save.replay and not save.milliseconds else key
    lines = [words(key, game=name, time=duration(save.milliseconds))]
    if not has_coach:
        return lines[0]
    pars = save.pars | ({game.position.round: len(DECK)} if game.position.is_won else {})
    for number in (each for each in game.round_numbers if game.has_rounds and each in pars):
        short = pars[number] - game.position_at(game.round_cursors(number)[-1]).cards_home
        how = words("summary.short", count=short) if short else words("summary.at-par")
        line = words("summary.of-round", round=words("review.round", number=number), line=how)
        lines.append(f"{'🟥' if short > _NEAR_PAR else '🟨' if short else '🟩'} {line}")
    return "\n".join(filter(None, [*lines, traps_avoided(Accuracy.of(save.traps), words)]))


def _report(snapshot: Snapshot, words: Words) -> Request:
    environment, game = snapshot.environment, snapshot.table.game
    link = position_link(game, environment.address, _LONGEST_REPORTED_LINK)
    start = environment.address + query_for(game, with_moves=False)
    link = link or words("report.no-moves", link=start)
    text = words("report.text", link=link, version=environment.version, browser=environment.browser)
    if not environment.issues_url:
        return Request("report", text)
    joint = "&" if "?" in environment.issues_url else "?"
    return Request("report", text, environment.issues_url + joint + encode_query({"body": text}))

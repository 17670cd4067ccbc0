"""What is said when a round, or the whole game, has come as far as it can."""

from trefoil.app.intents import Play
from trefoil.app.snapshot import Snapshot
from trefoil.engine.cards import DECK
from trefoil.engine.moves import REDEAL
from trefoil.text.words import Words
from trefoil.view import coaching
from trefoil.view.model import Notice
from trefoil.view.nodes import button
from trefoil.view.scenes.common import find_better, go_back

LONGEST_LOSS = 89  # characters, which a small phone has room for


def loss(snapshot: Snapshot, words: Words, traps: str = "") -> Notice:
    """The notice of a loss: that the game is over, why, and its traps."""
    table, cause = snapshot.table, ""
    over = words("end.conceded" if table.standing.is_dead_end else "end.game-over")
    slip = table.advice.slip
    if slip and slip.cost.costly:
        cause = coaching.slip(slip, words)
    elif table.advice.is_reviewed:
        cause = coaching.verdict(table.advice.rounds, slip, "lost", words)
    return fitted(over, cause, traps)


def plain_loss(snapshot: Snapshot, words: Words) -> Notice:
    """The notice of a loss with no coach, which says only what the cards show."""
    table = snapshot.table
    if table.standing.is_dead_end:
        return Notice(words("end.conceded"), tone="panel")
    why = "hint.none" if table.game.position.fan_moves() else "end.no-moves"
    return Notice(f"{words(why)} {words('end.game-over')}", tone="panel")


def fitted(over: str, cause: str, traps: str) -> Notice:
    """A notice that fits. The traps are the first to be left out, and then the opening."""
    if len(whole := " ".join(filter(None, (over, cause, traps)))) <= LONGEST_LOSS:
        return Notice(whole, tone="panel")
    if len(f"{over} {cause}") <= LONGEST_LOSS:
        return Notice(f"{over} {cause}", tone="panel", more=traps)
    return Notice(cause, tone="panel", spoken=over, more=traps)


def round_end(snapshot: Snapshot, words: Words) -> Notice | None:
    """The notice for a round that is over. With par hidden, it says only what the cards show."""
    standing, position = snapshot.table.standing, snapshot.table.game.position
    redeal = button(words("button.redeal"), Play(REDEAL, confirmed=True))
    if standing.round == "short" and standing.par and snapshot.table.shows_par:
        actions = go_back(snapshot, words, "primary") + find_better(snapshot, words)
        actions += (redeal,) if position.redeals_left else ()
        key = "end.short" if standing.par.exact else "end.short-at-least"
        short = words(key, count=standing.par.least - position.cards_home)
        return Notice(short, actions, "warning")
    if standing.round == "par" and snapshot.table.shows_par:
        made = words("end.par" if standing.is_par_proven else "end.best-found")
        return Notice(made, tone="cheer")
    if standing.is_jammed:
        if position.can_draw:
            return Notice(words("end.jam-draw"))
        return Notice(words("hint.redeal" if position.fan_moves() else "end.jam"))
    if standing.is_dead_end:
        way_out = redeal if position.redeals_left else button(words("button.end"), "concede")
        return Notice(words("end.dead-end"), (*go_back(snapshot, words), way_out))
    return None


def cannot_win(snapshot: Snapshot, words: Words) -> Notice | None:
    """The notice for a last round that cannot be won. A win has gone only if one was found."""
    table = snapshot.table
    par, reach = table.standing.par, table.standing.reach
    if table.game.position.redeals_left or not (snapshot.table.shows_par and par and reach):
        return None
    if reach.most == len(DECK):
        return None
    if par.least == len(DECK):
        return Notice(words("hope.gone"), go_back(snapshot, words), "warning")
    return Notice(words("hope.never" if par.most < len(DECK) else "hope.not-from-here"))

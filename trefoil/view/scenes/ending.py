"""What is said when a round, or the whole game, has come as far as it can."""

from trefoil.app.intents import Play
from trefoil.app.state import State
from trefoil.engine.cards import DECK
from trefoil.engine.moves import REDEAL
from trefoil.text.words import Words
from trefoil.view import coaching
from trefoil.view.model import Notice
from trefoil.view.nodes import button
from trefoil.view.scenes.common import go_back


def shortfall(state: State, words: Words) -> str:
    par, position = state.mode.standing.par, state.mode.game.position
    assert par
    key = "end.short" if par.exact else "end.short-at-least"
    return words(key, count=par.least - position.cards_home)


def loss(state: State, words: Words) -> str:
    mode = state.mode
    game, standing = mode.game, mode.standing
    over = words("end.conceded" if standing.is_dead_end else "end.game-over")
    if mode.slip:
        return f"{over} {coaching.slip(mode.slip, words)}"
    is_reviewed = len(mode.rounds) > game.position.round - game.position_at(0).round
    return f"{over} {coaching.verdict(mode.rounds, 'lost', words)}" if is_reviewed else over


def round_end(state: State, words: Words) -> Notice | None:
    """While the game goes on. With par hidden, this says only what the cards themselves show."""
    standing, position = state.mode.standing, state.mode.game.position
    redeal = button(words("button.redeal"), Play(REDEAL, confirmed=True))
    if standing.round == "short" and state.mode.shows_par(state):
        actions = go_back(state, words, "primary") + ((redeal,) if position.redeals_left else ())
        return Notice(shortfall(state, words), actions, "warning")
    if standing.round == "par" and state.mode.shows_par(state):
        return Notice(
            words("end.par" if standing.is_par_proven else "end.best-found"), tone="cheer"
        )
    if standing.is_jammed:
        if position.can_draw:
            return Notice(words("end.jam-draw"))
        return Notice(words("hint.redeal" if position.fan_moves() else "end.jam"))
    if standing.is_dead_end:
        way_out = redeal if position.redeals_left else button(words("button.end"), "concede")
        return Notice(words("end.dead-end"), (*go_back(state, words), way_out))
    return None


def lost_hope(state: State, words: Words) -> Notice | None:
    """In a last round. A win has gone only if one was found at the round's start."""
    mode = state.mode
    par, reach = mode.standing.par, mode.standing.reach
    if mode.game.position.redeals_left or not (state.mode.shows_par(state) and par and reach):
        return None
    if reach.most == len(DECK):
        return None
    if par.least == len(DECK):
        return Notice(words("hope.gone"), go_back(state, words), "warning")
    return Notice(words("hope.never" if par.most < len(DECK) else "hope.not-from-here"))

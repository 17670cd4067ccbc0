"""From the state to the View."""

from functools import lru_cache

from trefoil.coach.hints import Hint, hint_for
from trefoil.engine.cards import Card
from trefoil.engine.moves import REDEAL
from trefoil.engine.rules import Position
from trefoil.ui import dialogs, notices, piles, words
from trefoil.ui.state import State
from trefoil.ui.view import PileView, Step, View

# A move changes two piles, so nearly every label was just made.
_pile_label = lru_cache(maxsize=64)(words.pile_label)


def render(state: State) -> View:
    """Questions reach the advisor in the order that their answers are needed."""
    game, attempt, settings = state.game, state.session.attempt, state.settings
    position = state.demonstration.position if state.demonstration else game.position
    par = state.round_par
    hint = _hint(state)
    title, number = words.heading(attempt)
    round_is_over = state.is_jammed or state.shows_par_made or hint == Hint(REDEAL)
    return View(
        page={
            "game": game.variant.id,
            "deal": str(game.deal),
            "outcome": state.outcome,
            "fans": str(len(position.fans)),
        },
        piles={
            pile: PileView(
                cards,
                _pile_label(pile, cards),
                piles.is_dealt(position, pile),
                pile == state.table.spread,
            )
            for pile, cards in piles.contents(position).items()
        },
        marks=_hint_marks(position, hint) or state.table.marks,
        stock={
            "data-redeals": str(position.redeals_left),
            "data-calling": str(round_is_over and position.redeals_left > 0).lower(),
            "aria-label": words.stock_label(position.redeals_left),
        },
        texts={
            "title": title,
            "number": number,
            "moves": words.count(len(game.moves), "move"),
            "clock": words.clock(state.session.milliseconds) if settings.show_timer else "",
            "goal": words.goal(position.cards_home, par if settings.show_par else None),
            "goto-error": state.goto_error,
        },
        enabled={"undo": game.cursor > 0, "redo": game.cursor < len(game.turns)},
        notice=notices.notice(state),
        dialog=dialogs.current(state),
        settings=settings,
        cue=state.cue,
    )


def _hint(state: State) -> Hint | None:
    position = state.game.position
    found = state.advisor.known(position) if state.hinting else None
    return hint_for(position, found) if found else None


def _hint_marks(position: Position, hint: Hint | None) -> dict[Card, str]:
    card, onto = (hint.move.card, hint.move.host) if hint else (None, None)
    if card is None:
        return {}
    targets = [onto] if onto else [top for top in position.foundation_tops if top.suit == card.suit]
    return {card: "picked"} | dict.fromkeys(targets, "target")


def lone_step(state: State) -> Step | None:
    """The last action, if it moved one card and left the game going."""
    cue, position = state.cue, state.game.position
    if cue.event not in ("home", "build") or len(cue.cards) != 1 or state.outcome != "playing":
        return None
    (card,) = cue.cards
    return Step(card, *piles.place_of(position, card))

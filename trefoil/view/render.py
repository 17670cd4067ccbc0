"""From the state to the View."""

from functools import lru_cache

from trefoil.app import piles
from trefoil.app.intents import Calendar
from trefoil.app.queries import encode_query
from trefoil.app.state import Cue, State
from trefoil.engine.cards import Suit
from trefoil.engine.moves import UP
from trefoil.engine.rules import Fan
from trefoil.text.words import Words
from trefoil.view import marks, scenes, status
from trefoil.view.model import Attributes, Feedback, Panel, PileView, Step, View

_FIRST_TO_GATHER = 3
_TICK_MS = 1000
_UNSEEN_TICK_MS = 5000  # with the timer hidden, ticks only tell play from sleep


def render(state: State, words: Words) -> View:
    mode, settings = state.mode, state.settings
    position, scene = mode.game.position, scenes.scene(state, words)
    targets = marks.target_piles(state)
    stock, stock_words = status.stock(state, words)
    panel = task = None
    if state.dialog:
        from trefoil.view.dialogs import current

        panel = current(state, words)
    if state.errand:
        from trefoil.view.errands import task_for

        task = task_for(state.errand, state, words)
    return View(
        page=_page(state, panel),
        piles={
            pile: PileView(
                cards, _label(pile, cards, words), pile == state.hand.spread, pile in targets
            )
            for pile, cards in piles.contents(position).items()
        },
        cards=marks.of_cards(state, scene),
        stock=stock,
        stock_words=stock_words,
        texts={
            "title": scene.title,
            "number": scene.number,
            "level": scene.level,
            "moves": words("status.moves", count=mode.game.moves_before(mode.game.cursor)),
            "clock": status.clock(state),
            "goal": status.goal(state, words),
        },
        notice=scene.notice,
        chart=scene.chart,
        tools=scene.tools,
        panel=panel,
        query=_query(state),
        catches_back=bool(panel) or mode.name == "review",
        wake_in=wake_in(state),
        letter_keys=settings.letter_keys,
        language=state.linked_language or settings.language,
        awaits_landing=state.is_finishing,
        cue=state.cue,
        feedback=_feedback(state),
        task=task,
    )


def first_step(state: State) -> Step:
    """For a cue that `has_first_step`. It holds the page's hooks, which must change at once."""
    game, cue = state.mode.game, state.cue
    position = game.position
    stock: Attributes = {"data-redeals": str(position.redeals_left)}
    if cue.event == "redeal":
        leaving = tuple(game.position_at(game.cursor - 1).fan_tops[:_FIRST_TO_GATHER])
        moved, toward = [card for fan in position.fans for card in fan], piles.STOCK
    else:
        leaving, toward = cue.cards, piles.pile_of(position, cue.cards[0])
        is_draw = game.turn_at(game.cursor - 1)[0].onto == UP
        moved = list(position.fan_of(leaving[0]) if is_draw else leaving)
    places = {card: piles.place_of(position, card) for card in moved}
    return Step(leaving, toward, places, _standing(state), stock, _feedback(state))


def has_first_step(cue: Cue) -> bool:
    return cue.event == "redeal" or (cue.event in ("home", "build") and len(cue.cards) == 1)


def _standing(state: State) -> Attributes:
    standing = state.mode.source.standing
    return {"data-outcome": standing.outcome, "data-round": standing.round}


def wake_in(state: State) -> int | None:
    session = state.own.session
    if session.is_ticking and state.settings.show_timer:
        return _TICK_MS + 5 - session.milliseconds % _TICK_MS
    if isinstance(state.dialog, Calendar):  # which follows midnight
        return _TICK_MS
    return _UNSEEN_TICK_MS if session.is_ticking else None


def _page(state: State, panel: Panel | None) -> Attributes:
    mode, settings = state.mode, state.settings
    game, played = mode.game, mode.source
    has_wreath = game.position.is_won and not state.is_finishing and mode is played
    return {
        "data-mode": mode.name,
        "data-game": game.variant.id,
        "data-deal": str(game.deal or ""),
        "data-level": state.own.attempt.level if played is state.own else "",
        **_standing(state),
        "data-fans": str(len(game.position.fans)),
        "data-empty-fans": None if game.variant.empty_fans_take == "nothing" else "open",
        "data-wreath": "" if has_wreath else None,
        "data-dialog": panel.name if panel and panel.name in ("guard", "win") else None,
        "data-theme": settings.theme,
        "data-four-colours": str(settings.four_colours).lower(),
        "data-left-handed": str(settings.left_handed).lower(),
        "data-large-index": str(settings.large_index).lower(),
    }


def _query(state: State) -> str:
    query = state.mode.query
    if not state.linked_language:
        return query
    return (query + "&" if query else "?") + encode_query({"lang": state.linked_language})


def _feedback(state: State) -> Feedback:
    event, settings = state.cue.event, state.settings
    return Feedback(event if settings.sound else "", event if settings.vibration else "")


@lru_cache(maxsize=64)  # a move changes two piles, so nearly every label was just made
def _label(pile: str, cards: Fan, words: Words) -> str:
    """What a screen reader says: the cards, top first."""
    shown = cards if pile in piles.FANS else cards[-1:]
    listed = ", ".join(words.name(card, "bare") for card in reversed(shown)) or words("pile.empty")
    if pile in piles.FANS:
        return words("pile.fan", number=piles.fan_number(pile), cards=listed)
    return words("pile.foundation", suit=Suit(pile[-1]), cards=listed)

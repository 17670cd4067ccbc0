"""Choosing the one line of text under the table."""

from trefoil.coach.advisor import StillThinking
from trefoil.coach.hints import hint_for
from trefoil.coach.review import Slip, round_cursors, round_result
from trefoil.engine.cards import DECK
from trefoil.ui import words
from trefoil.ui.state import State
from trefoil.ui.view import Action, Notice

_REVIEW = Action("Review", "open", "review")
_NEW_DEAL = Action("New deal", "new-deal", style="primary")
_AFTER_A_LOSS = (Action("Take back", "undo"), Action("Replay", "restart"), _REVIEW, _NEW_DEAL)


def notice(state: State) -> Notice:
    main = _answer(state) or _situation(state)
    if state.outcome == "lost":
        main = Notice(main.text, _AFTER_A_LOSS, "panel")
    return Notice(
        " ".join(part.text for part in [main, *state.news] if part.text),
        main.actions or tuple(action for part in state.news for action in part.actions),
        main.tone,
    )


def due_tip(state: State) -> str:
    """The tip that a new player needs at this moment, if any."""
    seen = state.settings.tips_seen
    if state.is_jammed:
        return "jam" if "jam" not in seen and state.game.position.redeals_left else ""
    if "tap" not in seen:
        return "tap"
    return "par" if "par" not in seen and state.settings.show_par else ""


def _answer(state: State) -> Notice | None:
    """The reply to what the player just did."""
    if state.awaited:
        return Notice(words.FINDING_A_DEAL)
    if not state.hinting or state.game.position.is_won:
        return state.remark
    position = state.game.position
    found = state.advisor.known(position)
    if found is None:
        return Notice(words.THINKING)
    slip = None if found.par == len(DECK) else _slip(state)
    text = words.hint(hint_for(position, found), found, slip)
    if slip:
        return Notice(text, (Action("Go back", "try-again", str(slip.cursor)),))
    return Notice(text, (Action("Play it", "play-hint"),) if found.moves else ())


def _slip(state: State) -> Slip | None:
    """This round's; or an earlier one's, where that voided the promise of a winnable deal."""
    current = state.game.position.round
    earlier = range(1, current) if state.session.attempt.winnable else ()
    results = (round_result(state.game, each, state.advisor) for each in (current, *earlier))
    try:
        return next((result.slip for result in results if result.slip), None)
    except StillThinking:
        return None


def _situation(state: State) -> Notice:
    game, attempt = state.game, state.session.attempt
    position = game.position
    if position.is_won:
        return Notice(words.WON, (_REVIEW,))
    tip = due_tip(state)
    if state.is_jammed and not tip:
        return Notice(words.jammed(position))
    if tip != "jam" and position.redeals_left and state.shows_par_made:
        return Notice(words.PAR_MADE)
    if not position.redeals_left and state.advisor.at_most(position) < len(DECK):
        dealt = game.positions[round_cursors(game, position.round)[0]]
        hopeless = state.advisor.at_most(dealt) < len(DECK)
        return Notice(words.NO_WIN_DEALT if hopeless else words.WIN_HAS_GONE)
    if tip:
        return Notice(words.tip(tip, position, attempt.winnable), tone="tip")
    return Notice(words.PROMISE if attempt.winnable and not game.cursor else "")

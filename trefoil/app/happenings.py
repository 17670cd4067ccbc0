"""What the browser reports, as opposed to what the player does."""

from typing import assert_never

from trefoil.app.dealer import Dealer
from trefoil.app.intents import Happening
from trefoil.app.state import Cue, Reply, State
from trefoil.text.words import say

VISITS_BEFORE_INSTALL = 3


def happen(state: State, dealer: Dealer, happening: Happening) -> bool:  # noqa: C901
    """False if it has changed nothing that shows."""
    match happening:
        case "tick":
            state.own.session.tick()
        case "cards-landed":
            return _land(state)
        case "shown" | "hidden":
            _catch_up(state, dealer)
            state.is_visible = happening == "shown"
            if not state.is_visible and state.own.session.is_ticking:
                state.own.session.save()
        case "stored-elsewhere":
            return _catch_up(state, dealer)
        case "ready-offline" | "first-ready-offline" | "not-ready-offline":
            state.is_ready_offline = happening != "not-ready-offline"
            if happening == "first-ready-offline" and not state.own.is_guided:
                state.news.append(Reply((say("news.offline"),)))
        case "update-ready":
            if not state.is_update_ready:
                state.is_update_ready = True
                state.news.append(Reply((say("news.update"),), (say("button.update"), "update")))
        case "can-install":
            _offer_to_install(state)
        case _:
            assert_never(happening)
    return True


def _land(state: State) -> bool:
    if not state.is_finishing:
        return False
    state.is_finishing, state.cue = False, Cue("wreath")
    state.mode.show_result(state)
    return True


def _catch_up(state: State, dealer: Dealer) -> bool:
    """Follow what another tab has stored."""
    before, state.settings = state.settings, state.profile.settings()
    if not state.own.session.catch_up():
        return state.settings != before or state.dialog is not None
    mode = state.mode
    dealer.follow_session()
    if state.mode is not mode:  # what was held or asked about belongs to the old position
        state.begin_action()
        state.dialog, state.is_finishing = None, False
    return True


def _offer_to_install(state: State) -> None:
    progress = state.profile.change_progress(lambda so_far: so_far.with_visit(state.today))
    if progress.visits >= VISITS_BEFORE_INSTALL and "install" not in progress.offers:
        state.profile.change_progress(lambda so_far: so_far.with_offer("install"))
        state.news.append(Reply((say("news.install"),), (say("button.install"), "install")))

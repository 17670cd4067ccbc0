"""Opening what a link asks for, or saying why not."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from trefoil.app.dealer import Dealer
from trefoil.app.intents import Intent
from trefoil.app.links import Link, day_in, read_link
from trefoil.app.state import Reply, State
from trefoil.coach.levels import LEVELS, has_levels
from trefoil.engine.errors import NotationError, TrefoilError, quoted
from trefoil.engine.variants import TREFOIL, Variant
from trefoil.text.words import say

if TYPE_CHECKING:
    from trefoil.app.practice import Practice


def follow(
    state: State, dealer: Dealer, practice: "Callable[[], Practice]", query: str, intent: Intent
) -> None:
    try:
        link = read_link(query)
        state.linked_language = link.language
        if link.opens in ("layout", "lesson", "puzzle"):
            _open_practice(practice(), link)
        else:
            _open_game(state, dealer, link, intent)
    except TrefoilError as error:
        state.reply = Reply((say("link.bad", fault=error.fault),), is_warning=True)
        return
    spoken = {code[:2] for code in state.host.languages}
    if link.language and link.language[:2].lower() not in spoken:
        state.news.append(Reply((say("link.no-language", text=quoted(link.language)),)))


def _open_practice(practice: "Practice", link: Link) -> None:
    if link.game:
        practice.linked_layout(link.game)
    elif link.opens == "lesson":
        practice.lesson(link.value or 1)
    else:
        practice.puzzle()


def _open_game(state: State, dealer: Dealer, link: Link, intent: Intent) -> None:
    variant = link.variant or TREFOIL
    if link.game:
        dealer.visit(link.game, None, intent)
    elif link.opens == "daily":
        day = day_in(link.value, state.today)
        if not dealer.has_begun(day):
            raise NotationError.because("link-no-daily", text=quoted(link.value))
        dealer.visit(dealer.game_of(day), day, intent)
        if not link.value and state.own.attempt.daily == day:
            state.own.query = "?daily"  # a bookmark of it should bring each day's
    elif link.opens == "level":
        _check_level(variant, link.value)
        dealer.visit_new(variant, link.value, intent)
    elif link.opens == "game":
        dealer.choose_game(variant, intent)


def _check_level(variant: Variant, level: str) -> None:

    if level not in LEVELS:
        raise NotationError.because("no-level", text=quoted(level), levels=", ".join(LEVELS))
    if not has_levels(variant):
        raise NotationError.because("no-levels", game=say(f"game.{variant.id}"))

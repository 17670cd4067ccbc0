"""Putting on the table what a link asks for."""

from datetime import date

from trefoil.app.dealer import Dealer
from trefoil.app.links import Link, day_in, rating_in
from trefoil.app.practice import Practice
from trefoil.app.response import Response
from trefoil.coach.levels import LEVELS, has_levels
from trefoil.engine.errors import NotationError, quoted
from trefoil.engine.variants import Variant
from trefoil.text.words import phrase


def open_link(
    link: Link, dealer: Dealer, practice: Practice, is_reload: bool, today: date
) -> Response:
    """Open it, or raise a TrefoilError that says why not."""
    variant = link.variant
    if link.opens == "lesson":
        return dealer.open(practice.lesson(link.value or 1, is_reload))
    if link.game and link.opens in ("puzzle", "layout"):
        return dealer.open(practice.at(link.game, link.opens))
    if link.opens == "puzzle":
        return dealer.open(practice.new_puzzle(rating_in(link.value)))
    if link.game and link.opens == "mistake":
        return dealer.open(practice.mistake(link.game, dealer.own.attempt, is_reload))
    if link.game:
        return dealer.visit(link.game)
    if link.opens == "daily":
        day = day_in(link.value, today)
        if not dealer.has_begun(day):
            raise NotationError.because("link-no-daily", text=quoted(link.value))
        # A bookmark of "?daily" should bring each day's.
        return dealer.visit(dealer.game_of(day), day, "" if link.value else "?daily")
    if link.opens == "level":
        _check_level(variant, link.value)
        return dealer.visit_new(variant, link.value)
    return dealer.choose_game(variant) if link.opens == "game" else Response()


def _check_level(variant: Variant, level: str) -> None:
    if level not in LEVELS:
        raise NotationError.because("no-level", text=quoted(level), levels=", ".join(LEVELS))
    if not has_levels(variant):
        raise NotationError.because("no-levels", game=phrase(f"game.{variant.id}"))

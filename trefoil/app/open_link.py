"""Putting on the table what a link asks for."""

from datetime import date

from trefoil.app.dealer import Dealer
from trefoil.app.links import Link, day_in
from trefoil.app.practice import Practice
from trefoil.app.response import Response
from trefoil.coach.levels import LEVELS, has_levels
from trefoil.engine.errors import NotationError, quoted
from trefoil.engine.variants import TREFOIL
from trefoil.text.words import phrase


def open_link(link: Link, dealer: Dealer, practice: Practice, today: date) -> Response:
    """Open it, or raise a TrefoilError that says why not."""
    variant = link.variant or TREFOIL
    if link.game and link.opens == "layout":
        return dealer.deal(practice.linked_layout(link.game))
    if link.game:
        return dealer.visit(link.game)
    if link.opens == "lesson":
        return dealer.deal(practice.lesson(link.value or 1))
    if link.opens == "puzzle":
        return dealer.deal(practice.puzzle())
    if link.opens == "daily":
        day = day_in(link.value, today)
        if not dealer.has_begun(day):
            raise NotationError.because("link-no-daily", text=quoted(link.value))
        # A bookmark of "?daily" should bring each day's.
        return dealer.visit(dealer.game_of(day), day, "" if link.value else "?daily")
    if link.opens == "level":
        if link.value not in LEVELS:
            levels = ", ".join(LEVELS)
            raise NotationError.because("no-level", text=quoted(link.value), levels=levels)
        if not has_levels(variant):
            raise NotationError.because("no-levels", game=phrase(f"game.{variant.id}"))
        return dealer.visit_new(variant, link.value)
    return dealer.choose_game(variant) if link.opens == "game" else Response()

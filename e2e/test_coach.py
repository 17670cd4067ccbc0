from datetime import datetime

from playwright.sync_api import expect

from e2e.player import layout_of, link
from tests.lines import costly_move
from trefoil import Game, is_winnable


def test_hints_alone_win_through_both_redeals(phone):
    phone.visit(link("trefoil", 9))
    for _ in range(120):
        phone.press("Hint")
        phone.page.wait_for_selector("[data-mark=picked], [data-calling=true]")
        phone.press("Hint")
        if phone.hook("outcome") != "playing":
            break
    phone.expect_win()
    assert phone.stock.get_attribute("data-redeals") == "0"


def test_the_review_leads_to_the_better_line_and_back(phone):
    move, cost = costly_move(2)
    phone.visit(link("trefoil", 2)).move(Game(2), move)
    expect(phone.page.locator("#goal")).to_have_text("4 of par 28")
    before = phone.layout()
    phone.press("Menu", "Review")
    expect(phone.notice).to_contain_text(f"Move 1 cost you {cost} cards.")
    phone.press("Show me", "Play it", "Play it")
    assert phone.layout() not in (layout_of(Game(2).position), before)
    phone.press("Done")
    assert phone.layout() == before


def test_a_new_deal_is_winnable(phone):
    phone.visit(link("trefoil", 2)).press("New deal")
    expect(phone.page.locator("html")).not_to_have_attribute("data-deal", "2")
    assert is_winnable(int(phone.hook("deal")))


def test_the_daily_deal_follows_the_local_date(new_player):
    player = new_player(timezone_id="Pacific/Auckland")
    player.page.clock.set_system_time(datetime.fromisoformat("2026-12-30T12:00:00+00:00"))
    assert player.visit("?daily").hook("deal") == "2026123111"

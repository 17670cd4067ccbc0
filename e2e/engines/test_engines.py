from http.server import BaseHTTPRequestHandler

import pytest

from e2e.player import layout_of, link
from tests.reference import game_moves
from trefoil import Game

# Selenium's WebKitGTK class uses a deprecated part of Selenium.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")

PHONE = (360, 640)
SMALLEST_SCREENS = [(360, 560), (640, 300)]
DEAL = 9
WIN = game_moves("trefoil", DEAL)
FIRST_REDEAL = WIN.index("redeal")

_LAYOUT_FAULTS = """
const faults = [];
const all = (selector) => [...document.querySelectorAll(selector)];
const name = (element) => element.dataset.card ?? element.dataset.pile ?? element.textContent;
const page = document.documentElement;
if (page.scrollWidth > innerWidth || page.scrollHeight > innerHeight) faults.push("it scrolls");
const targets = all(".card:last-child, [data-pile=stock], #toolbar button");
for (const element of new Set([...all("[data-card]"), ...targets])) {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  if (Math.min(left, top, innerWidth - right, innerHeight - bottom) < -0.5)
    faults.push(`${name(element)} is off the screen`);
}
for (const element of targets) {
  const { left, top, width, height } = element.getBoundingClientRect();
  if (Math.min(width, height) < 44) faults.push(`${name(element)} is ${width} by ${height}`);
  if (!element.contains(document.elementFromPoint(left + width / 2, top + height / 2)))
    faults.push(`${name(element)} is covered`);
}
return faults;
"""


@pytest.fixture
def no_http_cache(monkeypatch):
    """A page with no service worker would start from that cache, which WebDriver cannot clear."""
    send_header = BaseHTTPRequestHandler.send_header

    def send_no_store(handler, name, value):
        send_header(handler, name, "no-store" if name == "Cache-Control" else value)

    monkeypatch.setattr(BaseHTTPRequestHandler, "send_header", send_no_store)


def test_the_table_fits_a_phone_either_way_up(visitor):
    for game in ("trefoil", "la-belle-lucie"):  # 16 fans, and 18
        visitor.visit_in_frame(PHONE, link(game, DEAL))
        assert visitor.layout() == layout_of(Game(DEAL, game).position)
        for size in (PHONE, *SMALLEST_SCREENS):
            visitor.resize_frame(size)
            visitor.settle()
            assert visitor.run(_LAYOUT_FAULTS) == [], (game, size)


def test_a_game_is_won_through_its_redeals_at_a_phones_size(visitor):
    game = Game(DEAL)
    visitor.visit_in_frame(PHONE, link(deal=DEAL))
    visitor.play(game, WIN[:FIRST_REDEAL], dragging=True)
    visitor.play(game, WIN[FIRST_REDEAL:])
    visitor.wait_for_hook("outcome", "won")
    assert all(pile.startswith("foundation") for pile, _ in visitor.layout().values())


def test_a_game_resumes_after_a_reload(visitor):
    game = Game(DEAL)
    visitor.visit(link(deal=DEAL))
    visitor.play(game, WIN[:3])
    visitor.reload()
    assert visitor.layout() == layout_of(game.position)
    visitor.press("Undo")
    game.undo()
    visitor.wait_for(lambda: visitor.layout() == layout_of(game.position), "the undo")


@pytest.mark.usefixtures("no_http_cache")
def test_it_starts_offline_after_one_visit(visitor, server):
    visitor.visit()
    visitor.wait_for_hook("offline", "ready")
    server.stop()
    visitor.visit(link(deal=DEAL))
    visitor.play(Game(DEAL), WIN[:2])

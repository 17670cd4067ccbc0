"""Plays the page as a person does: by looking where a card is, and touching that spot."""

from urllib.parse import urlencode

from playwright.sync_api import expect

from trefoil import Move
from trefoil.app import piles

# A point at which the card is really on top, so that a finger could hit it.
_VISIBLE_POINT = """(name) => {
  const card = document.querySelector(`[data-card="${name}"]`);
  const box = card.getBoundingClientRect();
  const hits = [];
  for (let y = box.top + 1; y < box.bottom; y += 3)
    for (let x = box.left + 1; x < box.right; x += box.width / 24)
      if (document.elementFromPoint(x, y) === card) hits.push([x, y]);
  if (!hits.length) throw new Error(`${name} cannot be seen`);
  const middle = [0, 1].map((axis) => hits.reduce((sum, hit) => sum + hit[axis], 0) / hits.length);
  const away = (hit) => Math.hypot(hit[0] - middle[0], hit[1] - middle[1]);
  return hits.reduce((best, hit) => (away(hit) < away(best) ? hit : best));
}"""
_CENTRE_OF_PILE = """(name) => {
  const { dataset } = document.querySelector(`[data-card="${name}"]`);
  const pile = document.querySelector(`[data-pile="${dataset.in}"]`);
  const box = pile.getBoundingClientRect();
  return [pile.dataset.pile, box.left + box.width / 2, box.top + box.height / 2];
}"""
LAYOUT = """() => Object.fromEntries([...document.querySelectorAll("[data-card]")].map(
  ({ dataset }) => [dataset.card, [dataset.in, Number(dataset.depth)]]))"""
_PAST_A_DOUBLE_TAP_MS = 480


def link(game="trefoil", deal=9, moves=()):
    fields = {"game": game, "deal": deal} | ({"moves": ",".join(map(str, moves))} if moves else {})
    return "?" + urlencode(fields)


def layout_of(position):
    return {
        str(card): [pile, depth]
        for pile, cards in piles.contents(position).items()
        for depth, card in enumerate(cards)
    }


class Player:
    def __init__(self, page, site_url, *, touch):
        self.page = page
        self.site_url = site_url
        self.touch = touch
        self.devtools = page.context.new_cdp_session(page)
        self._last_tapped = ""

    def visit(self, query=""):
        self.page.goto(self.site_url + query)
        return self.wait_until_ready()

    def reload(self):
        self.page.reload()
        return self.wait_until_ready()

    def wait_until_ready(self):
        self.page.wait_for_selector("html:not([data-state=loading])", timeout=60_000)
        assert self.hook("state") == "ready"
        return self

    def wait_until_offline_ready(self):
        self.page.wait_for_selector("html[data-offline=ready]", timeout=60_000)

    def settle(self):
        """Wait for the cards to stop moving."""
        self.page.evaluate("""async () => {
          const frame = () => new Promise(requestAnimationFrame);
          const moving = () => document.getAnimations().some((a) => !(a instanceof CSSAnimation));
          do await frame(); while (moving() || document.querySelector("[data-moving=glide]"));
        }""")

    # Looking

    def hook(self, name):
        return self.page.get_attribute("html", f"data-{name}")

    def expect_hook(self, name, value):
        expect(self.page.locator("html")).to_have_attribute(f"data-{name}", str(value))

    def expect_win(self):
        self.expect_hook("outcome", "won")
        expect(self.dialog).to_contain_text("You won")
        assert all(pile.startswith("foundation") for pile, _ in self.layout().values())

    def layout(self):
        return self.page.evaluate(LAYOUT)

    def pile_of(self, card):
        return self.card(card).get_attribute("data-in")

    def card(self, name):
        return self.page.locator(f'[data-card="{name}"]')

    def marked(self, mark):
        cards = self.page.locator(f"[data-mark={mark}]")
        return set(cards.evaluate_all("cards => cards.map(card => card.dataset.card)"))

    def point_on(self, card):
        self.settle()
        return self.page.evaluate(_VISIBLE_POINT, str(card))

    @property
    def stock(self):
        return self.page.locator("[data-pile=stock]")

    @property
    def notice(self):
        return self.page.locator("#notice-text")

    @property
    def dialog(self):
        return self.page.get_by_role("dialog")

    def button(self, name):
        """In the open dialog, if there is one."""
        scope = self.dialog if self.dialog.count() else self.page
        return scope.get_by_role("button", name=name, exact=isinstance(name, str))

    # Acting

    def press(self, *names):
        for name in names:
            self.button(name).tap() if self.touch else self.button(name).click()
        self._last_tapped = ""

    def switch(self, label):
        self.press("Menu", "Settings")
        self.dialog.get_by_label(label).click()
        self.press("Close")

    def fingers(self, kind, *points):
        touches = [{"x": x, "y": y, "id": at} for at, (x, y) in enumerate(points)]
        self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def tap_at(self, x, y, drift=(0, 0)):
        if not self.touch:
            self.page.mouse.click(x, y)
            return
        self.fingers("touchStart", (x, y))
        if any(drift):
            self.fingers("touchMove", (x + drift[0], y + drift[1]))
        self.fingers("touchEnd")

    def double_tap_at(self, x, y):
        """Stamped 120 ms apart, however slow this machine is."""
        now = self.page.evaluate("Date.now()") / 1000
        for start in (now, now + 0.12):
            for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
                event = {"type": kind, "touchPoints": points, "timestamp": start}
                self.devtools.send("Input.dispatchTouchEvent", event)

    def tap(self, card, drift=(0, 0)):
        """A single tap on a top card, without waiting for any glide to end."""
        pile, x, y = self.page.evaluate(_CENTRE_OF_PILE, str(card))
        self._pause_if_again(pile)
        self.tap_at(x, y, drift)

    def stock_centre(self):
        box = self.stock.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap_stock(self):
        self._pause_if_again("stock")
        self.tap_at(*self.stock_centre())

    def _pause_if_again(self, pile):
        if pile == self._last_tapped:
            self.page.wait_for_timeout(_PAST_A_DOUBLE_TAP_MS)
        self._last_tapped = pile

    def redeal(self):
        self.tap_stock()
        if self.dialog.count():
            self.press("Redeal")

    def drag(self, start, end):
        self._last_tapped = ""
        if self.touch:
            self.fingers("touchStart", start)
            self.fingers("touchMove", ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2))
            self.fingers("touchMove", end)
            self.fingers("touchEnd")
        else:
            self.page.mouse.move(*start)
            self.page.mouse.down()
            self.page.mouse.move(*end, steps=3)
            self.page.mouse.up()

    def drag_move(self, move):
        card, onto = Move.parse(str(move))
        if onto:
            end = self.point_on(onto)
        else:
            box = self.page.locator(f"[data-pile=foundation-{card.suit}]").bounding_box()
            end = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.drag(self.point_on(card), end)

    def move(self, game, move, drift=(0, 0), *, dragging=False):
        """Make one move on the page and on `game`. It is dragged if a tap would send it home."""
        move = Move.parse(str(move))
        if move.card is None:
            self.redeal()
        elif dragging or (move.onto and game.position.is_next_home(move.card)):
            self.drag_move(move)
        else:
            self.tap(move.card, drift)
            if move.onto and len(game.position.moves_of(move.card)) > 1:
                self.tap(move.onto, drift)
        game.play(move)

    def play(self, game, moves, drift=(0, 0), *, dragging=False):
        """Follow a line until it ends or the game finishes by itself."""
        for move in moves:
            self.move(game, move, drift, dragging=dragging)
            if self.hook("outcome") == "won":
                return
            assert self.layout() == layout_of(game.position), f"after {move}"

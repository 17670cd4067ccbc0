"""Plays the page as a person does: by looking where a card is, and touching that spot."""

import json
import re
import time
from contextlib import contextmanager
from math import dist
from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.lines import played
from trefoil import Move
from trefoil.app import piles
from trefoil.app.input.pointer import SLOW_STRAY_MS, STRAY_MS, TAP_PIXELS
from trefoil.engine.moves import UP

PHONE = (360, 640)
DESKTOP = (1440, 900)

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
SETTLED = """async () => {
  const frame = () => new Promise(requestAnimationFrame);
  const moving = () => document.getAnimations().some((a) => !(a instanceof CSSAnimation));
  do await frame(); while (moving() || document.querySelector("[data-moving=glide]"));
}"""
_SETTLED_POINT = f"async (name) => (await ({SETTLED})(), ({_VISIBLE_POINT})(name))"
_CENTRE_OF_PILE = """(name) => {
  const { dataset } = document.querySelector(`[data-card="${name}"]`);
  const pile = document.querySelector(`[data-pile="${dataset.in}"]`);
  const box = pile.getBoundingClientRect();
  return [box.left + box.width / 2, box.top + box.height / 2];
}"""
LAYOUT = """() => Object.fromEntries([...document.querySelectorAll("[data-card]")].map(
  ({ dataset }) => [dataset.card, [dataset.in, Number(dataset.depth)]]))"""
# On a slow machine a search outlasts the input that began it, and the notice says so meanwhile.
_ANSWERED = """async () => {
  const { messages } = JSON.parse(await trefoil.catalogue);
  const waits = Object.keys(messages).filter((key) => key.startsWith("wait."));
  if (!waits.length) throw new Error("the catalogue has no words for waiting");
  const notice = document.getElementById("notice-text"), patience = AbortSignal.timeout(60000);
  while (waits.some((key) => notice.textContent.includes(messages[key]))) {
    patience.throwIfAborted();
    await new Promise((done) => (AbortSignal.timeout(20).onabort = done));
  }
}"""
_OUTCOME_AND_LAYOUT = f"""async () => {{
  await ({_ANSWERED})();
  return [document.documentElement.dataset.outcome, ({LAYOUT})()];
}}"""
# A finger's click is made by the browser, some time after it has reported the touch as handled.
_LISTEN_FOR_A_CLICK = """(control) => {
  window.clicked = new Promise((done) => addEventListener("click", () => done(true), {
    capture: true, once: true }));
  const box = control?.getBoundingClientRect();
  return box && [box.left + box.width / 2, box.top + box.height / 2];
}"""
_CLICKED_AND_ANSWERED = f"""async () => {{
  const patience = AbortSignal.timeout(60000);
  const late = new Promise((done) => (patience.onabort = () => done(false)));
  if (!(await Promise.race([clicked, late]))) throw new Error("the press made no click");
  await ({_ANSWERED})();
}}"""
# Input on the table is stamped by a clock of its own, so that two taps are a double tap only when
# a test says so, however fast or slow this machine is. It runs far ahead of the real one.
_CLOCK_LEAD_SECONDS = 3600
_UNHURRIED_SECONDS = 1
DOUBLE_TAP_SECONDS = 0.12
_START = b"from trefoil.dom.page import start;"


def link(game="trefoil", deal=9, moves=()):
    fields = {"game": game, "deal": deal} | ({"moves": ",".join(map(str, moves))} if moves else {})
    return "?" + urlencode(fields)


def with_python(site, source):
    """The site, with some Python that runs just before the game starts."""
    assert _START in site["index.html"]
    first = f"exec({source!r}, {{}}); ".encode()
    return site | {"index.html": site["index.html"].replace(_START, first + _START)}


def layout_of(position):
    return {
        str(card): [pile, depth]
        for pile, cards in piles.contents(position).items()
        for depth, card in enumerate(cards)
    }


def centre(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@contextmanager
def holding(page, address):
    """Holds requests back until the block ends. One that is reported only later goes through."""
    held, is_holding = [], True
    page.route(address, lambda route: held.append(route) if is_holding else route.continue_())
    yield
    is_holding = False
    for route in held:
        route.continue_()


class Player:
    def __init__(self, page, site_url, *, touch, number=0):
        self.page = page
        self.site_url = site_url
        self.touch = touch
        self.devtools = page.context.new_cdp_session(page)
        self._clock = time.time() + _CLOCK_LEAD_SECONDS
        self._last_press = ((0, 0), 0, None)
        # A window's name outlasts a reload. It is the game's seed: see sites.py.
        page.add_init_script(f"name = (name || 'tab {number}') + '+'")

    def visit(self, query=""):
        self.page.goto(self.site_url + query)
        return self.wait_until_ready()

    def with_motion(self, speed=1):
        self.page.emulate_media(reduced_motion="no-preference")
        self.devtools.send("Animation.setPlaybackRate", {"playbackRate": speed})
        return self

    def without_motion(self):
        self.page.emulate_media(reduced_motion="reduce")
        self.devtools.send("Animation.setPlaybackRate", {"playbackRate": 1})
        self.settle()
        return self

    def resize(self, size):
        self.page.set_viewport_size({"width": size[0], "height": size[1]})
        return self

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
        self.call(SETTLED)

    def call(self, function, *arguments):
        """Like `page.evaluate` for plain data, at much less cost: games make thousands of these."""
        expression = f"({function})(...{json.dumps(arguments)})"
        how = {"awaitPromise": True, "returnByValue": True}
        answer = self.devtools.send("Runtime.evaluate", {"expression": expression} | how)
        assert "exceptionDetails" not in answer, answer["result"].get("description")
        return answer["result"].get("value")

    def wait_for_answer(self):
        self.call(_ANSWERED)

    # Looking

    def hook(self, name):
        return self.page.get_attribute("html", f"data-{name}")

    def expect_hook(self, name, value):
        expect(self.page.locator("html")).to_have_attribute(f"data-{name}", str(value))

    def expect_win(self):
        self.expect_hook("outcome", "won")
        expect(self.dialog).to_contain_text("You won")
        assert all(pile.startswith("foundation") for pile, _ in self.layout().values())

    def expect_statistics(self, text):
        self.press("Menu", "Statistics")
        expect(self.dialog).to_contain_text(text)
        self.press("Close")

    def layout(self):
        return self.call(_OUTCOME_AND_LAYOUT)[1]

    def expect_table(self, deal, moves=(), game="trefoil"):
        assert self.layout() == layout_of(played(deal, moves, game).position)

    def pile_of(self, card):
        return self.card(card).get_attribute("data-in")

    def card(self, name):
        return self.page.locator(f'[data-card="{name}"]')

    def pile(self, name):
        return self.page.locator(f"[data-pile={name}]")

    def marked(self, mark):
        cards = self.page.locator(f".card[data-mark={mark}]")
        return set(cards.evaluate_all("cards => cards.map(card => card.dataset.card)"))

    def focused_pile(self):
        return self.page.evaluate("document.querySelector(':focus-visible')?.dataset.pile")

    def point_on(self, card):
        return self.call(_SETTLED_POINT, str(card))

    @property
    def stock(self):
        return self.pile("stock")

    @property
    def notice(self):
        return self.page.locator("#notice-text")

    @property
    def dialog(self):
        return self.page.get_by_role("dialog")

    def button(self, name):
        """In the open dialog, if there is one. There, small print may follow the name."""
        dialog = self.page.locator("dialog[open]")  # far cheaper to find than by its role
        scope = dialog if dialog.count() else self.page
        whole = scope.get_by_role("button", name=name, exact=isinstance(name, str))
        if scope is self.page or not isinstance(name, str) or whole.count():
            return whole
        detailed = scope.get_by_role("button", name=re.compile(f"^{re.escape(name)} "))
        return detailed if detailed.count() else whole

    # Acting

    def press(self, *names):
        for name in names:
            self.press_on(self.button(name), name)

    def press_on(self, control, name=None):
        """Never so soon after a press at the same spot that it is half of a double tap."""
        spot = control.evaluate(_LISTEN_FOR_A_CLICK)
        last_spot, last_at, last_name = self._last_press
        if dist(spot, last_spot) <= TAP_PIXELS and (name != last_name or self.dialog.count()):
            echo = SLOW_STRAY_MS if last_name in ("Collect", "Play it") else STRAY_MS
            time.sleep(max(0, last_at + echo / 1000 - time.time()))
        control.tap() if self.touch else control.click()
        self._last_press = (spot, time.time(), name)
        self.call(_CLICKED_AND_ANSWERED)

    def press_at(self, spot):
        """A finger on a button whose place is known."""
        self.call(_LISTEN_FOR_A_CLICK)
        self.page.touchscreen.tap(*spot)
        self.call(_CLICKED_AND_ANSWERED)

    def restart(self):
        """Back to the deal's start, for the next part of a scenario."""
        self.press("Menu", "Restart")
        return self

    def go_to(self, deal):
        """Another deal of this game. One that is in progress is given up."""
        self.press("Menu", "Change game", "Go to deal")
        field = self.dialog.get_by_label("Deal number")
        field.fill(str(deal))
        field.press("Enter")
        self.wait_for_answer()
        if self.dialog.count():
            self.press("Leave it")
        self.expect_hook("deal", deal)
        return self

    def switch(self, *labels):
        self.press("Menu", "Settings")
        for label in labels:
            self.press_on(self.dialog.get_by_label(re.compile(f"^{label}")))
        self.press("Close")

    def _send(self, device, after, **event):
        self._clock += after
        self.devtools.send(f"Input.dispatch{device}Event", event | {"timestamp": self._clock})

    def fingers(self, kind, *points, after=None):
        touches = [{"x": x, "y": y, "id": at} for at, (x, y) in enumerate(points)]
        after = after or (_UNHURRIED_SECONDS if kind == "touchStart" else 0.02)
        self._send("Touch", after, type=kind, touchPoints=touches)

    def mouse(self, kind, spot, button="left", *, after=None, **more):
        """`kind` is "Pressed", "Moved" or "Released"."""
        after = after or (_UNHURRIED_SECONDS if kind == "Pressed" else 0.02)
        event = {"x": spot[0], "y": spot[1], "button": button, "clickCount": int(kind != "Moved")}
        self._send("Mouse", after, type=f"mouse{kind}", **event | more)

    def put_down(self, spot, after=None):
        if self.touch:
            self.fingers("touchStart", spot, after=after)
        else:
            self.mouse("Pressed", spot, after=after)

    def slide_to(self, spot):
        self.fingers("touchMove", spot) if self.touch else self.mouse("Moved", spot)

    def let_go(self, spot):
        self.fingers("touchEnd") if self.touch else self.mouse("Released", spot)

    def tap_at(self, x, y, drift=(0, 0), after=None):
        end = (x + drift[0], y + drift[1])
        self.put_down((x, y), after)
        if any(drift):
            self.slide_to(end)
        self.let_go(end)

    def double_tap_at(self, x, y):
        self.tap_at(x, y)
        self.tap_at(x, y, after=DOUBLE_TAP_SECONDS)

    def place_of(self, card):
        """The middle of a top card's place, even while it is on its way there."""
        return self.call(_CENTRE_OF_PILE, str(card))

    def tap(self, card, drift=(0, 0)):
        """A single tap on a top card, without waiting for any glide to end."""
        self.tap_at(*self.place_of(card), drift)

    def stock_centre(self):
        return centre(self.stock)

    def tap_stock(self):
        self.tap_at(*self.stock_centre())

    def redeal(self):
        self.tap_stock()
        if self.dialog.count():
            self.press("Redeal")

    def drag(self, start, *stops):
        self.put_down(start)
        self.slide_to(((start[0] + stops[0][0]) / 2, (start[1] + stops[0][1]) / 2))
        for stop in stops:
            self.slide_to(stop)
        self.let_go(stops[-1])

    def drag_move(self, move):
        card, onto = Move.parse(str(move))
        if isinstance(onto, int):
            end = centre(self.pile(f"fan-{onto}"))
        else:
            end = self.place_of(onto) if onto else centre(self.pile(f"foundation-{card.suit}"))
        self.drag(self.place_of(card), end)

    def move(self, game, move, drift=(0, 0), *, dragging=False):
        """Make one move on the page and on `game`.

        It is dragged if a tap would send it elsewhere, or be taken for the end of the last move.
        """
        move = Move.parse(str(move))
        last = game.moves[-1].card if game.moves else None
        position = game.position
        choices = position.moves_of(move.card) if move.card else []
        is_one_tap = choices and not (choices[0].host or position.is_home(move.card))
        if move.card is None:
            self.redeal()
        elif move.onto == UP:
            self.tap_stock()
            self.tap_at(*self.point_on(move.card))
        elif dragging or move.card == last or (is_one_tap and move != choices[0]):
            self.drag_move(move)
        else:
            self.tap(move.card, drift)
            if not is_one_tap and (len(choices) > 1 or position.is_home(move.card)):
                self.tap_at(*centre(self.pile(piles.destination(position, move))), drift)
        game.play(move)

    def play(self, game, moves, drift=(0, 0), *, dragging=False):
        """Follow a line until it ends or the game finishes by itself."""
        for move in moves:
            self.move(game, move, drift, dragging=dragging)
            outcome, layout = self.call(_OUTCOME_AND_LAYOUT)
            if outcome == "won":
                return
            assert layout == layout_of(game.position), f"after {move}"

"""Plays the page through WebDriver, with a real pointer."""

import time

from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from e2e.engines import drivers
from e2e.player import LAYOUT, layout_of
from e2e.states import FAULTS_BY_STATE
from trefoil import Move

# Neither browser's window can be as narrow as a phone, but a frame can. It sits at the origin,
# so that the pointer's coordinates are the same inside it and out.
FRAME_HOST = {
    "frame.html": b'<!doctype html><iframe style="position: fixed; inset: 0; border: 0"></iframe>'
}

_PATIENCE_S = 120
_PAST_A_DOUBLE_TAP_S = 0.5
_IS_STILL = """return !document.querySelector("[data-moving=glide]")
  && document.getAnimations().every((animation) => animation instanceof CSSAnimation)"""
_CENTRE = """const box = arguments[0].getBoundingClientRect();
return [box.left + box.width / 2, box.top + box.height / 2].map(Math.round)"""


class Visitor:
    def __init__(self, driver, site_url):
        self.driver = driver
        self.site_url = site_url
        self._last_clicked = ""

    def visit(self, query=""):
        self.driver.get(self.site_url + query)
        self._wait_until_ready()

    def visit_in_frame(self, size, query=""):
        self.driver.get(self.site_url + "frame.html")
        self.driver.execute_script(
            "arguments[0].src = arguments[1]", self.find("iframe"), self.site_url + query
        )
        self.resize_frame(size)
        self._wait_until_ready()

    def resize_frame(self, size):
        self.driver.switch_to.default_content()
        frame = self.find("iframe")
        self.driver.execute_script(
            "[arguments[0].width, arguments[0].height] = arguments[1]", frame, size
        )
        loaded = "return arguments[0].contentDocument.querySelector('#game') !== null"
        self.wait_for(lambda: self.driver.execute_script(loaded, frame), "the frame's page")
        self.driver.switch_to.frame(frame)
        self.wait_for(lambda: self.run("return [innerWidth, innerHeight]") == [*size], size)

    def zoom(self, steps):
        for _ in range(abs(steps)):
            before = self.run("return innerWidth")
            drivers.zoom(self.driver, closer=steps > 0)
            self.wait_for(lambda was=before: self.run("return innerWidth") != was, "the zoom")
        self.driver.execute_async_script("requestAnimationFrame(arguments[0])")

    def reload(self):
        self.driver.refresh()
        self._wait_until_ready()

    def _wait_until_ready(self):
        self.wait_for(lambda: self.hook("state") != "loading", "start-up")
        assert self.hook("state") == "ready", self.faults()

    def wait_for(self, condition, what):
        wait = WebDriverWait(self.driver, _PATIENCE_S, poll_frequency=0.05)
        wait.until(lambda _: condition(), f"waiting for {what}")

    def wait_for_hook(self, name, value):
        self.wait_for(lambda: self.hook(name) == value, f"data-{name}={value}")

    def settle(self):
        self.wait_for(lambda: self.run(_IS_STILL), "the cards to stop")

    # Looking

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def hook(self, name):
        return self.run("return document.documentElement.dataset[arguments[0]]", name)

    def layout(self):
        return self.run(f"return ({LAYOUT})()")

    def faults(self):
        return self.run("return sessionStorage.faults ?? ''")

    def screen_faults(self, states):
        return self.run(f"return ({FAULTS_BY_STATE})(arguments[0])", states)

    # Acting

    def press(self, name):
        """In the open dialog, if there is one."""
        scope = "//dialog[@open]" if self._dialog_is_open() else "//main"
        named = f"normalize-space()='{name}' or @aria-label='{name}'"
        self.driver.find_element(By.XPATH, f"{scope}//button[{named}]").click()

    def play(self, game, moves, *, dragging=False):
        """Make each move on the page and on `game`, until the game finishes by itself."""
        for move in map(Move.parse, moves):
            self.settle()
            if move.card is None:
                self._redeal()
            elif dragging or (move.onto and game.position.is_next_home(move.card)):
                self._drag(move)
            else:
                self._click(self._card(move.card))
            game.play(move)
            if game.position.is_sure_win:
                return
            self.wait_for(lambda: self.layout() == layout_of(game.position), f"the move {move}")

    def _card(self, card):
        return self.find(f'[data-card="{card}"]')

    def _dialog_is_open(self):
        return bool(self.driver.find_elements(By.CSS_SELECTOR, "dialog[open]"))

    def _redeal(self):
        before = self.layout()
        self._click(self.find("[data-pile=stock]"))
        self.wait_for(lambda: self._dialog_is_open() or self.layout() != before, "the stock")
        if self._dialog_is_open():
            time.sleep(_PAST_A_DOUBLE_TAP_S)
            self.press("Redeal")

    def _click(self, element):
        pile = self.run("return arguments[0].closest('[data-pile]').dataset.pile", element)
        if pile == self._last_clicked:
            time.sleep(_PAST_A_DOUBLE_TAP_S)
        self._last_clicked = pile
        self._press_and_release(element)

    def _drag(self, move):
        home = f"[data-pile=foundation-{move.card.suit}]"
        target = self._card(move.onto) if move.onto else self.find(home)
        self._last_clicked = ""
        self._press_and_release(self._card(move.card), target)

    def _press_and_release(self, start, end=None):
        actions = ActionChains(self.driver, duration=0)
        pointer = actions.w3c_actions.pointer_action
        pointer.move_to_location(*self.run(_CENTRE, start)).pointer_down()
        if end:
            pointer.move_to_location(*self.run(_CENTRE, end))
        pointer.pointer_up()
        actions.perform()

"""Holding the page at the stage before Python has started."""

from contextlib import contextmanager

from e2e.player import holding
from e2e.states import PLAIN, STAGE

LIBRARY = "**/python_stdlib*"


@contextmanager
def before_python(player, query=""):
    """Holds Python's library back until the block ends."""
    with holding(player.page, LIBRARY):
        with player.page.expect_request(LIBRARY):
            player.page.goto(player.site_url + query, wait_until="domcontentloaded")
        yield
        assert player.hook("state") == "loading"
    player.wait_until_ready()


@contextmanager
def before_a_failure(player):
    """The download of Python's library breaks off when the block ends."""
    held, is_holding = [], True
    player.page.route(LIBRARY, lambda route: held.append(route) if is_holding else route.abort())
    with player.page.expect_request(LIBRARY):
        player.page.goto(player.site_url, wait_until="domcontentloaded")
    yield
    is_holding = False
    for route in held:
        route.abort()
    player.expect_hook("state", "failed")


def open_without_python(page, server):
    """For stage.js to dress. With its downloads stalled, nothing else changes the page."""
    page.add_init_script("window.fetch = () => new Promise(() => {})")
    page.goto(server.url)
    page.evaluate(STAGE, PLAIN)

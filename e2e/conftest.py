"""Each test has a server and browser contexts of its own, so that none can disturb another."""

from contextlib import ExitStack
from itertools import count

import pytest
from playwright.sync_api import expect, sync_playwright

from e2e.faults import Faults
from e2e.loading import open_without_python
from e2e.player import DESKTOP, PHONE, Player
from e2e.sites import built
from scripts.chromium import launch_chromium
from scripts.pages_server import SUB_PATH, PagesServer

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def site():
    return built()


@pytest.fixture
def server(site):
    with PagesServer(site) as pages:
        yield pages


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def faults():
    """A test that expects errors must end with `faults.forgive`."""
    found = Faults()
    yield found
    lines = found.errors + found.outside_requests
    assert not lines, "\n".join(lines)


@pytest.fixture
def new_player(browser, server, faults):
    """Opens a tab: `beside` another player's, or on a new device that has `stored` those records.

    It asks for no motion until `with_motion`, since drawing that costs more than play.
    """
    origin, tabs = server.url.removesuffix(SUB_PATH), count()

    def open_tab(size=PHONE, *, beside=None, offline=False, stored=None, **options):
        if beside:
            page = beside.page.context.new_page()
            return Player(page, server.url, touch=beside.touch, number=next(tabs))
        records = [{"name": key, "value": text} for key, text in (stored or {}).items()]
        touch = size != DESKTOP
        device = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            is_mobile=touch,
            has_touch=touch,
            reduced_motion="reduce",
            service_workers="allow" if offline else "block",
            storage_state=stored and {"origins": [{"origin": origin, "localStorage": records}]},
            **options,
        )
        faults.watch(opened.enter_context(device), origin)
        return Player(device.new_page(), server.url, touch=touch, number=next(tabs))

    with ExitStack() as opened:
        yield open_tab


@pytest.fixture
def phone(new_player):
    return new_player(PHONE)


@pytest.fixture
def desktop(new_player):
    return new_player(DESKTOP)


@pytest.fixture
def stage(new_player, server):
    player = new_player(color_scheme="dark")
    open_without_python(player.page, server)
    return player

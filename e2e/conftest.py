from contextlib import ExitStack
from functools import cache

import pytest
from playwright.sync_api import expect, sync_playwright

from e2e.faults import Faults
from e2e.player import Player
from e2e.starting_over import SharedPlayer, that_starts_over
from scripts.chromium import launch_chromium
from scripts.pages_server import SUB_PATH, PagesServer
from trefoil.site.assemble import Options, assemble

PHONE = (360, 640)
DESKTOP = (1440, 900)

expect.set_options(timeout=20_000)


@cache
def usual_site():
    return assemble(Options())


@pytest.fixture(scope="session")
def site():
    return usual_site()


@pytest.fixture
def server(site):
    """The test's own, to change, stop or read the log of."""
    with PagesServer(site) as pages:
        yield pages


@pytest.fixture(scope="session")
def usual_server():
    with PagesServer(usual_site()) as pages:
        yield pages


@pytest.fixture
def host(request, site):
    """Where the players go. Tests with no server of their own share one, and so a warm cache."""
    is_usual = "server" not in request.fixturenames and site is usual_site()
    return request.getfixturevalue("usual_server" if is_usual else "server")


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


def origin_of(server):
    return server.url.removesuffix(SUB_PATH)


def new_device(browser, size, *, offline=False, **options):
    return browser.new_context(
        viewport={"width": size[0], "height": size[1]},
        is_mobile=options.setdefault("has_touch", size != DESKTOP),
        service_workers="allow" if offline else "block",
        **options,
    )


@pytest.fixture
def watch(host, faults):
    """Notes a device's faults until the test ends."""

    def start(device, site_url=host.url):
        def note_outside_request(request):
            if not request.url.removeprefix("blob:").startswith(site_url.removesuffix(SUB_PATH)):
                faults.outside_requests.append(request.url)

        listeners = {
            "request": note_outside_request,
            "console": faults.note_console_line,
            "weberror": faults.note_page_error,
        }
        for event, listener in listeners.items():
            device.on(event, listener)
            watching.callback(device.remove_listener, event, listener)

    with ExitStack() as watching:
        yield start


@pytest.fixture
def new_player(browser, host, watch):
    """Opens a tab: on a new device, or `beside` another player's."""

    def open_tab(size=PHONE, *, beside=None, **options):
        if beside:
            return Player(tab_from(beside.page.context.pages[0]), host.url, touch=beside.touch)
        device = new_device(browser, size, **options)
        opened.callback(device.close)
        watch(device)
        return Player(device.new_page(), host.url, touch=options.get("has_touch", size != DESKTOP))

    with ExitStack() as opened:
        yield open_tab


def tab_from(opener):
    with opener.expect_popup() as popup:
        opener.evaluate("() => { open() }")
    return popup.value


@pytest.fixture(scope="session")
def first_tab(browser):
    """For each size, a player in whose tab the game has started.

    A tab opened from it shares its compiled WebAssembly, and so starts in half the time. They share
    no storage, since its server has a port of its own.
    """
    with PagesServer(that_starts_over(usual_site())) as pages:

        @cache
        def started(size):
            page = new_device(browser, size, reduced_motion="reduce").new_page()
            return SharedPlayer(page, pages.url, touch=size != DESKTOP).load()

        yield started


def quick_player(size, first_tab, host, watch):
    """A new player, who wants no motion until `with_motion`: drawing it costs more than play."""
    opener = first_tab(size).page
    watch(opener.context)
    player = Player(tab_from(opener), host.url, touch=size != DESKTOP)
    if not host.sent:  # an earlier server may have had this port
        player.devtools.send("Network.clearBrowserCache")
    everything = {"origin": origin_of(host), "storageTypes": "all"}
    player.devtools.send("Storage.clearDataForOrigin", everything)
    yield player
    for page in opener.context.pages[1:]:
        page.close()
    opener.context.clear_permissions()


def shared_player(size, first_tab, watch, session):
    """A new player in the first tab itself, where a visit costs a small part of a load."""
    player, failures = first_tab(size), session.testsfailed
    watch(player.page.context, player.site_url)
    yield player
    player.put_back(is_spoilt=session.testsfailed > failures)


def player_for(request, size):
    first_tab, host, watch = map(request.getfixturevalue, ("first_tab", "host", "watch"))
    if request.node.get_closest_marker("shared_page"):
        return shared_player(size, first_tab, watch, request.session)
    return quick_player(size, first_tab, host, watch)


@pytest.fixture
def phone(request):
    yield from player_for(request, PHONE)


@pytest.fixture
def desktop(request):
    yield from player_for(request, DESKTOP)


def pytest_configure(config):
    config.addinivalue_line("markers", "shared_page: needs no load of its own; see SharedPlayer")

import pytest
from playwright.sync_api import expect, sync_playwright

from e2e.player import Player
from scripts.chromium import launch_chromium
from scripts.pages_server import PagesServer
from trefoil.site.assemble import Options, assemble

PHONE = (360, 640)
DESKTOP = (1440, 900)

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def site():
    return assemble(Options())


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
    """Console errors and outside requests. A test that expects some must remove them."""
    found = []
    yield found
    assert not found


@pytest.fixture
def new_player(browser, server, faults):
    """Opens a tab: on a new device, or `beside` another player's."""
    contexts = []

    def note_outside_request(request):
        if not request.url.removeprefix("blob:").startswith(server.url.split("/someone")[0]):
            faults.append(f"outside request: {request.url}")

    def note_console_error(line):
        # Opening a plain text file makes the browser look for an icon at the host's root.
        if line.type == "error" and not line.location["url"].endswith("/favicon.ico"):
            faults.append(line.text)

    def open_tab(size=PHONE, *, beside=None, offline=False, **options):
        touch = options.setdefault("has_touch", size != DESKTOP)
        if beside:
            context = beside.page.context
        else:
            context = browser.new_context(
                viewport={"width": size[0], "height": size[1]},
                is_mobile=touch,
                service_workers="allow" if offline else "block",
                **options,
            )
            contexts.append(context)
            context.on("request", note_outside_request)
            context.on("weberror", lambda error: faults.append(str(error.error)))
            context.on("console", note_console_error)
        return Player(context.new_page(), server.url, touch=touch)

    yield open_tab
    for context in contexts:
        context.close()


@pytest.fixture
def phone(new_player):
    return new_player()


@pytest.fixture
def desktop(new_player):
    return new_player(DESKTOP)

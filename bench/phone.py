"""A Chromium that stands in for a mid-range phone."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from time import time

from playwright.sync_api import BrowserContext, Page, Playwright

from scripts.chromium import system_chromium
from trefoil.store.profile import Profile

INSTRUMENTS = Path(__file__).with_name("instruments.js")

# The "Fast 4G" preset of Chromium's developer tools.
_FAST_4G = {
    "offline": False,
    "latency": 165,
    "downloadThroughput": 9_000_000 / 8 * 0.9,
    "uploadThroughput": 1_500_000 / 8 * 0.9,
}


@contextmanager
def new_phone(playwright: Playwright) -> Iterator[BrowserContext]:
    """With a new profile on disk, since a private window keeps no compiled code."""
    with tempfile.TemporaryDirectory() as profile:
        context = playwright.chromium.launch_persistent_context(
            profile,
            executable_path=system_chromium(),
            viewport={"width": 390, "height": 844},
            locale="en-GB",
            has_touch=True,
            is_mobile=True,
        )
        context.set_default_timeout(180_000)
        try:
            yield context
        finally:
            context.close()


@contextmanager
def new_page(playwright: Playwright) -> Iterator[Page]:
    with new_phone(playwright) as phone:
        phone.add_init_script(path=INSTRUMENTS)
        yield phone.pages[0]


@contextmanager
def throttled(page: Page) -> Iterator[None]:
    """A throttled page keeps a core busy even when it is idle, so only one may be at a time."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", _FAST_4G)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    yield
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    devtools.detach()


def open_game(page: Page, address: str) -> None:
    page.goto(address)
    page.wait_for_selector("html[data-offline=ready]")


def profile_in(storage: dict[str, str], level: str) -> Profile:
    """Of a player who is past the guide, and whose New deal gives that level."""
    profile = Profile(storage, lambda: int(time() * 1000), Random(1))
    profile.change_settings(level=level, tips_seen=("guide",))
    return profile


def set_storage(page: Page, url: str, storage: dict[str, str]) -> None:
    """From a page of the site that runs no game, which would write as it closed."""
    page.goto(url + "licences.txt")
    page.evaluate("(all) => { localStorage.clear(); Object.assign(localStorage, all) }", storage)


def set_level(page: Page, url: str, level: str) -> None:
    storage: dict[str, str] = {}
    profile_in(storage, level)
    set_storage(page, url, storage)

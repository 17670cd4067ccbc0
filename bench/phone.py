"""A Chromium that stands in for a mid-range phone."""

import math
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from playwright.sync_api import BrowserContext, Page, Playwright

from scripts.chromium import system_chromium

Figures = Iterator[tuple[str, str]]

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
            has_touch=True,
            is_mobile=True,
        )
        context.set_default_timeout(180_000)
        try:
            yield context
        finally:
            context.close()


def throttle(page: Page) -> None:
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", _FAST_4G)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})


def open_game(page: Page, address: str) -> None:
    page.goto(address)
    page.wait_for_selector("html[data-offline=ready]")


def percentile(values: Sequence[float], percent: int) -> float:
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]

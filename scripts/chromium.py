"""Finding a Chromium for Playwright to drive."""

import os
import shutil

from playwright.sync_api import Browser, Playwright

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def system_chromium() -> str | None:
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)


def launch_chromium(playwright: Playwright) -> Browser:
    """The Chromium on PATH, or else Playwright's own."""
    return playwright.chromium.launch(executable_path=system_chromium(), args=["--disable-quic"])

"""Finding a Chromium for Playwright to drive."""

import os
import shutil

from playwright.sync_api import Browser, Playwright

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_FLAGS = (
    "--disable-quic",
    # Emulating a GPU, and optimising WebAssembly that runs for seconds, cost more than they save.
    "--disable-gpu",
    "--js-flags=--liftoff-only",
    # Each window would load its address bar's pop-ups, which costs as much as starting the game.
    # This switch replaces Playwright's own, so the rest are from its list.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,AimEnabled,"
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,LensOverlay,"
    "MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch",
)


def system_chromium() -> str | None:
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)


def launch_chromium(playwright: Playwright) -> Browser:
    """The Chromium on PATH, or else Playwright's own."""
    return playwright.chromium.launch(executable_path=system_chromium(), args=_FLAGS)

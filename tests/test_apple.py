"""Which of Apple's browsers and apps the page takes itself to be in."""

import json
import re
import runpy
import sys
from types import SimpleNamespace

import pytest

from trefoil.site import sources

WEBKIT = "AppleWebKit/605.1.15 (KHTML, like Gecko)"
IPHONE = f"Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) {WEBKIT}"
MAC = f"Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) {WEBKIT}"
SAFARI = "Version/17.5 Safari/605.1.15"
CHROME = "Chrome/126.0.0.0 Safari/537.36"

# The user agent, navigator.standalone and the touch points; then what should be made of them.
BROWSERS = {
    "Safari on an iPhone": (f"{IPHONE} {SAFARI}", False, 5, "erases"),
    "Chrome on an iPhone": (f"{IPHONE} CriOS/126.0 Safari/604.1", None, 5, "erases"),
    "Firefox on an iPhone": (f"{IPHONE} FxiOS/127.0 Safari/605.1.15", None, 5, "erases"),
    "Safari on an iPad": (f"{MAC} {SAFARI}", False, 5, "erases"),
    "Safari on a Mac": (f"{MAC} {SAFARI}", None, 0, "erases"),
    "an iPhone's home screen": (IPHONE, True, 5, "iOS app"),
    "an iPad's home screen": (MAC, True, 5, "iOS app"),
    "a Mac's Dock": (f"{MAC} {SAFARI}", True, 0, ""),
    "Chrome on a Mac": (f"{MAC} {CHROME}", None, 0, ""),
    "Firefox on a Mac": ("Mozilla/5.0 (Macintosh; Intel Mac OS X 10.15) Firefox/127", None, 0, ""),
    "Chrome on Android": (f"Mozilla/5.0 (Linux; Android 10; K) {WEBKIT} {CHROME}", None, 5, ""),
    "WebKit on Linux": (f"Mozilla/5.0 (X11; Linux x86_64) {WEBKIT} {SAFARI}", None, 0, ""),
}


@pytest.mark.parametrize("name", BROWSERS)
def test_each_browser_is_known(name, monkeypatch):
    agent, standalone, touch_points, expected = BROWSERS[name]
    navigator = SimpleNamespace(userAgent=agent, maxTouchPoints=touch_points)
    if standalone is not None:
        navigator.standalone = standalone
    window = SimpleNamespace(navigator=navigator)
    monkeypatch.setitem(sys.modules, "pyscript", SimpleNamespace(window=window))
    apple = runpy.run_path(str(sources.ROOT / "trefoil/dom/platform/apple.py"))
    assert apple["erases_storage"]() == (expected == "erases")
    assert apple["is_ios_app"]() == (expected == "iOS app")


def test_the_height_rule_matches_the_manifests_mode_and_the_one_that_ios_falls_back_to():
    asked = json.loads(sources.read("static/manifest.webmanifest"))["display"]
    matched = re.findall(r"display-mode: (\w+)", sources.read("static/css/layout.css"))
    assert set(matched) == {asked, "standalone"}

"""Makes the README's picture and the link preview: `python -m scripts.pictures`.

It needs ImageMagick, which joins the screenshots and cuts their colours to a palette.
"""

import subprocess
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from scripts.chromium import launch_chromium
from scripts.icons import image_magick
from scripts.pages_server import PagesServer
from trefoil.site.assemble import Options, assemble
from trefoil.site.sources import ROOT, STATIC

_PALETTE = ["+dither", "-strip", "-colors"]


def _screenshot(browser: Browser, url: str, size: tuple[int, int], path: Path, hints: int) -> str:
    page = browser.new_page(viewport={"width": size[0], "height": size[1]})
    page.goto(url)
    page.wait_for_selector("html[data-offline=ready]")
    page.keyboard.press("Escape")
    for _ in range(hints):
        page.keyboard.press("h")
        page.wait_for_timeout(400)
    page.screenshot(path=path)
    return str(path)


def main() -> None:
    magick = image_magick()
    with (
        sync_playwright() as playwright,
        PagesServer(assemble(Options())) as server,
        tempfile.TemporaryDirectory() as scratch,
    ):
        browser, folder = launch_chromium(playwright), Path(scratch)
        desktop = _screenshot(browser, server.url, (1180, 740), folder / "desktop.png", 0)
        phone = _screenshot(browser, server.url, (375, 740), folder / "phone.png", 19)
        preview = _screenshot(browser, server.url, (1200, 730), folder / "preview.png", 0)
        joined = ["(", phone, "-background", "white", "-splice", "16x0", ")", "+append"]
        felt_only = ["-crop", "1200x630+0+40", "+repage"]
        for arguments in (
            [desktop, *joined, *_PALETTE, 128, ROOT / "docs/screenshot.png"],
            [preview, *felt_only, *_PALETTE, 32, STATIC / "preview.png"],
        ):
            subprocess.run([magick, *map(str, arguments)], check=True)


if __name__ == "__main__":
    main()

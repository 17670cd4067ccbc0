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
from trefoil import Game, Move, solve
from trefoil.app.links import query_for
from trefoil.site.assemble import assemble
from trefoil.site.options import Options
from trefoil.site.sources import ROOT, STATIC

_PALETTE = ["+dither", "-strip", "-colors"]


def _screenshot(browser: Browser, url: str, size: tuple[int, int], path: Path, *names: str) -> str:
    """After pressing the buttons of these names."""
    page = browser.new_page(viewport={"width": size[0], "height": size[1]}, service_workers="block")
    page.goto(url)
    page.wait_for_selector("html[data-state=ready]")
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()
        page.wait_for_timeout(500)
    page.mouse.move(0, 0)
    page.wait_for_timeout(500)
    page.screenshot(path=path)
    return str(path)


def _link(deal: int, *moves: Move | str) -> str:
    game = Game(deal)
    for move in moves:
        game.play(move)
    return query_for(game, with_moves=True)


def _after_a_slip(deal: int, *moves: str) -> str:
    """The game played on as well as it can be."""
    game = Game(deal)
    game.play(*moves)
    game.play(*solve(game.position).moves, "redeal")
    return _link(deal, *game.moves, *solve(game.position).moves)


def main() -> None:
    magick = image_magick()
    with (
        sync_playwright() as playwright,
        PagesServer(assemble(Options())) as server,
        tempfile.TemporaryDirectory() as scratch,
    ):
        browser, folder = launch_chromium(playwright), Path(scratch)
        hinted = server.url + _link(9, "2C>F", "3C>F")
        slipped = server.url + _after_a_slip(2, "2S>F", "3S>F", "2H>F", "4S>F", "9H>TH")
        desktop = _screenshot(browser, hinted, (1180, 740), folder / "desktop.png", *["Hint"] * 3)
        phone = _screenshot(browser, slipped, (375, 740), folder / "phone.png", "Menu", "Review")
        menu = _screenshot(browser, slipped, (375, 740), folder / "menu.png", "Menu")
        preview = _screenshot(browser, server.url, (1200, 736), folder / "preview.png", "Just play")
        joined = ["(", phone, menu, "-background", "white", "-splice", "16x0", ")", "+append"]
        felt_only = ["-crop", "1200x630+0+42", "+repage"]
        for arguments in (
            [desktop, *joined, *_PALETTE, 128, ROOT / "docs/screenshot.png"],
            [preview, *felt_only, *_PALETTE, 32, STATIC / "preview.png"],
        ):
            subprocess.run([magick, *map(str, arguments)], check=True)


if __name__ == "__main__":
    main()

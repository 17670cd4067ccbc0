"""Redraw static/icons/ from the sprite's clover: `python -m scripts.icons`.

Needs Chromium to draw the PNGs and ImageMagick to reduce them to a palette.
"""

import re
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Page, sync_playwright

from scripts.chromium import launch_chromium

STATIC = Path(__file__).parents[1] / "static"
FELT, GOLD = "#0f4d38", "#e9c46a"


class Design(NamedTuple):
    """Lengths are percentages of the icon's side."""

    corner_radius: int
    clover_size: int
    ringed: bool


# A browser tab has no pixels to spare for a ring.
FAVICON = Design(corner_radius=22, clover_size=82, ringed=False)
ROUNDED = Design(corner_radius=22, clover_size=64, ringed=True)
FULL_BLEED = Design(corner_radius=0, clover_size=64, ringed=True)
# A launcher may crop this one to a circle 80% as wide as the icon.
MASKABLE = Design(corner_radius=0, clover_size=60, ringed=False)

PNGS = {
    "icon-192.png": (192, ROUNDED),
    "icon-512.png": (512, ROUNDED),
    "maskable-512.png": (512, MASKABLE),
    "apple-touch-icon.png": (180, FULL_BLEED),
}


def clover_markup() -> str:
    sprite = (STATIC / "art/sprite.svg").read_text(encoding="utf-8")
    symbol = re.search(r'<symbol id="clover"[^>]*>(.*?)</symbol>', sprite, re.DOTALL)
    if symbol is None:
        raise SystemExit("The sprite has no clover.")
    return re.sub(r"\n\s*", "", symbol[1])


def icon_svg(design: Design) -> str:
    margin = (100 - design.clover_size) / 2
    placing = f"translate({margin:g} {margin:g}) scale({design.clover_size / 100:g})"
    ring = f'<circle cx="50" cy="50" r="41" fill="none" stroke="{GOLD}" stroke-width="1.4"/>'
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">'
        f'<rect width="100" height="100" rx="{design.corner_radius}" fill="{FELT}"/>'
        f"{ring if design.ringed else ''}"
        f'<g color="{GOLD}" transform="{placing}">{clover_markup()}</g></svg>\n'
    )


def render(page: Page, svg: str, side: int) -> bytes:
    page.set_viewport_size({"width": side, "height": side})
    page.set_content(f'<body style="margin: 0; display: grid">{svg}')
    return page.screenshot(omit_background=True)


def with_palette(png: bytes) -> bytes:
    palette = ["-strip", "+dither", "-colors", "24", "-quality", "90"]
    command = [image_magick(), "png:-", *palette, "png:-"]
    return subprocess.run(command, input=png, stdout=subprocess.PIPE, check=True).stdout


def image_magick() -> str:
    """Its command is `magick` from version 7 on."""
    path = shutil.which("magick") or shutil.which("convert")
    if path is None:
        raise SystemExit("ImageMagick was not found. Install it, then try again.")
    return path


def main() -> None:
    folder = STATIC / "icons"
    folder.mkdir(exist_ok=True)
    (folder / "icon.svg").write_text(icon_svg(FAVICON), encoding="utf-8")
    with sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page()
        for name, (side, design) in PNGS.items():
            (folder / name).write_bytes(with_palette(render(page, icon_svg(design), side)))


if __name__ == "__main__":
    main()

"""The page's speed in Chromium: `python -m bench.page [start-up] [play] [endurance]`."""

import argparse
import os
import platform

from playwright.sync_api import sync_playwright

from bench import endurance, play, start_up
from scripts.pages_server import PagesServer
from trefoil.site.assemble import Options, assemble

PARTS = {"start-up": start_up.measure, "play": play.measure, "endurance": endurance.measure}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}")
    parts = parser.parse_args().parts or list(PARTS)
    if unknown := set(parts) - set(PARTS):
        parser.error(f"there is no part called {unknown.pop()}")
    print(f"{platform.machine()}, {os.cpu_count()} cores")
    site = assemble(Options())
    with sync_playwright() as playwright:
        for part in parts:
            with PagesServer(site) as server:
                for name, figure in PARTS[part](playwright, server):
                    print(f"{name:<52} {figure}", flush=True)


if __name__ == "__main__":
    main()

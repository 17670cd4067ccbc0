"""The page's speed in Chromium. Figures go to standard output, and progress to standard error."""

import argparse
import os
import platform
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from time import monotonic

from playwright.sync_api import sync_playwright

from bench import endurance, frames, growth, searches, start_up, taps
from bench.run import OURS, Run, progress
from scripts.pages_server import PagesServer
from trefoil.site.assemble import Site, assemble
from trefoil.site.options import Options

PARTS = {
    "start-up": start_up.measure,
    "taps": taps.measure,
    "frames": frames.measure,
    "growth": growth.measure,
    "searches": searches.measure,
    "endurance": endurance.measure,
}
ON_REQUEST = {"stock": start_up.measure_beside_stock}


def site_at(revision: str) -> Site:
    """As that revision's own build makes it."""
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(
            ["git", "archive", revision], cwd=Path(__file__).parents[1]
        )
        subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
        subprocess.check_output([sys.executable, "-m", "trefoil", "build"], cwd=folder)
        site = Path(folder, "dist")
        files = (path for path in site.rglob("*") if path.is_file())
        return {path.relative_to(site).as_posix(): path.read_bytes() for path in files}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.page", description=__doc__)
    add, every = parser.add_argument, PARTS | ON_REQUEST
    add("parts", nargs="*", metavar="PART", help=f"of {', '.join(every)} (default: all but stock)")
    add("--beside", metavar="REV", help="a git revision, for ratios of start-up, taps and frames")
    add("--scale", type=float, default=1, help="multiplies the numbers of samples")
    add("--quick", dest="scale", action="store_const", const=0.2, help="--scale 0.2")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(every):
        parser.error(f"there is no part called {unknown.pop()}")
    if options.scale <= 0:
        parser.error("the scale must be above 0")

    progress("building")
    built = {OURS: assemble(Options())}
    if options.beside:
        built[options.beside] = site_at(options.beside)
    print(f"{platform.machine()}, {os.cpu_count()} cores, scale {options.scale:g}")
    with sync_playwright() as playwright, ExitStack() as stack:
        sites = {name: stack.enter_context(PagesServer(site)) for name, site in built.items()}
        for part in options.parts or PARTS:
            start = monotonic()
            for name, figure in every[part](Run(playwright, sites, options.scale)):
                print(f"{name:<56} {figure}", flush=True)
            progress(f"{part} took {monotonic() - start:.0f} s")


if __name__ == "__main__":
    main()

"""Runs the `trefoil` command as a user does, away from this checkout."""

import re
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from e2e.player import Player, link

_CHECKOUT = Path(__file__).parents[1]


def copy_checkout(folder):
    """What a clone would hold, with any edits that are not yet committed."""
    ignored = [line.strip("/") for line in (_CHECKOUT / ".gitignore").read_text().split()]
    return shutil.copytree(_CHECKOUT, folder, ignore=shutil.ignore_patterns(".git", *ignored))


def run(*command, cwd):
    subprocess.run(command, cwd=cwd, check=True)


@contextmanager
def serving(*trefoil, cwd):
    """Yields the address that the command prints."""
    command = [*trefoil, "--port", "0", "--no-browser"]
    with subprocess.Popen(command, cwd=cwd, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())
            assert address, "no address was printed"
            yield address[0]
        finally:
            server.terminate()


@contextmanager
def player_at(browser, address, faults):
    with browser.new_context() as context:
        faults.watch(context, address.removesuffix("/"))
        yield Player(context.new_page(), address, touch=False).visit(link())

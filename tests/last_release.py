"""The last release, taken from the history: its built site, and live tabs of it."""

import io
import json
import subprocess
import sys
import tarfile
import zipfile
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from trefoil.site.cache import cached

COMMIT = "64b9c65"
_CHECKOUT = Path(__file__).parents[1]

# Runs among the last release's files. Each line of input is one thing for its tab to do.
_TAB = """
import json, sys
from tests.device import Device
from trefoil.app.intents import Typed

device = Device()
for line in sys.stdin:
    records, device.now, action, arguments, settings = json.loads(line)
    device.storage.clear()
    device.storage.update(records)
    if action == "open":
        tab = device.open(*arguments)
    elif action == "type":
        tab.do(Typed(*arguments))
    else:
        getattr(tab, action)(*arguments, **settings)
    seen = {"moves": tab.moves, "notice": tab.notice, "dialog": tab.dialog, "page": tab.view.page}
    print(json.dumps([device.storage, device.now, seen]), flush=True)
"""


def _archive():
    git = subprocess.run(["git", "archive", COMMIT], cwd=_CHECKOUT, capture_output=True)
    if git.returncode:
        remedy = "Use a clone with its history: git fetch --unshallow"
        pytest.fail(f"Commit {COMMIT} is needed. {remedy}\n{git.stderr.decode()}", pytrace=False)
    return git.stdout


def unpack(folder):
    with tarfile.open(fileobj=io.BytesIO(_archive())) as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)  # from Python 3.11.4
        archive.extractall(folder)
    return folder


def _build():
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "trefoil", "build", "--out", "site"]
        subprocess.run(command, cwd=unpack(folder), check=True)
        site, packed = Path(folder, "site"), io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for path in filter(Path.is_file, site.rglob("*")):
                archive.write(path, path.relative_to(site))
        return packed.getvalue()


def built_site():
    with zipfile.ZipFile(io.BytesIO(cached("release", COMMIT.encode(), _build))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


class OldTab:
    """Acts as a tab of tests/device.py does, on the storage and the clock of today's `device`."""

    def __init__(self, device, process):
        self._device, self._process = device, process

    def __getattr__(self, action):
        def act(*arguments, **settings):
            device = self._device
            order = [device.storage, device.now, action, arguments, settings]
            print(json.dumps(order), file=self._process.stdin, flush=True)
            answer = self._process.stdout.readline()
            assert answer, "the old tab has failed: see its standard error"
            records, device.now, seen = json.loads(answer)
            device.storage.clear()
            device.storage.update(records)
            vars(self).update(seen)
            return self

        return act

    def hook(self, name):
        return self.page[f"data-{name}"]


@contextmanager
def old_tab(device, folder):
    """`folder` holds the release, unpacked."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", _TAB], cwd=folder, **pipes) as process:
        yield OldTab(device, process)

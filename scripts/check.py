"""Set up the test tools, then run the checks: `python3 scripts/check.py [--all]`.

It needs only Python 3.11+ and Node 20+, so it imports nothing but the standard library.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# Before any import that would fail on an older Python.
if sys.version_info < (3, 11):  # noqa: UP036
    print(f"check: This is Python {sys.version.split()[0]}. Use 3.11 or newer.", file=sys.stderr)
    raise SystemExit(2)

import tomllib

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))

_HAS_SYSTEM_CHROMIUM = "from scripts.chromium import system_chromium; exit(not system_chromium())"


def succeeds(*command: str) -> bool:
    return subprocess.run(command, cwd=ROOT, check=False).returncode == 0


def set_up(command: Sequence[str], remedy: str) -> None:
    if not succeeds(*command):
        raise SystemExit(f"check: {remedy}")


def holds(stamp: Path, text: str) -> bool:
    return stamp.is_file() and stamp.read_text(encoding="utf-8") == text


def install_python_tools() -> None:
    # Read here, because pip before 25.1 knows nothing of dependency groups.
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    pins: list[str] = project["dependency-groups"]["dev"]
    stamp, wanted = VENV / "installed-pins.txt", "\n".join([sys.version, *pins])
    if holds(stamp, wanted) and Path(PYTHON).exists():
        return
    print("Installing the test tools in .venv", flush=True)
    set_up(
        [sys.executable, "-m", "venv", "--clear", str(VENV)],
        "Could not make .venv. On Debian or Ubuntu, install python3-venv.",
    )
    options = ["--quiet", "--disable-pip-version-check", "--no-compile"]
    set_up(
        [PYTHON, "-m", "pip", "install", *options, *pins],
        "pip could not install the test tools. Check the network, then try again.",
    )
    stamp.write_text(wanted, encoding="utf-8")


def install_node_packages() -> None:
    npm = shutil.which("npm")
    if not npm:
        raise SystemExit("check: npm was not found. Install Node.js 20 or newer.")
    stamp = ROOT / "node_modules/.installed-lock.json"
    wanted = (ROOT / "package-lock.json").read_text(encoding="utf-8")
    if holds(stamp, wanted):
        return
    set_up(
        [npm, "ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"],
        "npm could not install its packages. Check the network, then try again.",
    )
    stamp.write_text(wanted, encoding="utf-8")


def install_chromium() -> None:
    if not succeeds(PYTHON, "-c", _HAS_SYSTEM_CHROMIUM):
        set_up(
            [PYTHON, "-m", "playwright", "install", "chromium"],
            "Playwright could not download Chromium. Install Chromium or Chrome, then put it on "
            "PATH or set CHROMIUM to its path.",
        )


def set_up_everything() -> None:
    """Side by side, since each mostly waits for the network. The build fills the cache that all
    test processes then share; if it fails, so will they, with its message."""
    with tempfile.TemporaryDirectory() as site, ThreadPoolExecutor() as pool:
        pool.submit(succeeds, sys.executable, "-m", "trefoil", "build", "--out", site)
        node_packages = pool.submit(install_node_packages)
        install_python_tools()
        install_chromium()
        node_packages.result()


def passes(check: str) -> bool:
    print(f"\n== {check}", flush=True)
    return succeeds(PYTHON, "-m", *check.split())


def run_unseen(check: str) -> subprocess.CompletedProcess[bytes]:
    command = [PYTHON, "-m", *check.split()]
    return subprocess.run(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False
    )


def failed_checks(*, everything: bool) -> list[str]:
    """Runs them all, so that one run shows everything that is wrong. Linters run beside tests."""
    linters = ["ruff check", "ruff format --check", "mypy"]
    # Handed out in order, so that the short tests come last and no process is left with a long one.
    pytest = "pytest e2e tests -n auto --maxprocesses 8 --maxschedchunk 1 --ignore=e2e/engines"
    tests = [pytest, "pytest e2e/engines"] if everything else [f"{pytest} --ignore=e2e/extended"]
    with ThreadPoolExecutor() as pool:
        linted = pool.map(run_unseen, linters)
        failed = [check for check in tests if not passes(check)]
        for check, run in zip(linters, linted, strict=True):
            print(f"\n== {check}\n{run.stdout.decode(errors='replace')}", end="", flush=True)
            if run.returncode:
                failed.append(check)
    return failed


def main() -> int:
    parser = argparse.ArgumentParser(description="Set up the test tools and run the checks.")
    parser.add_argument(
        "--all",
        action="store_true",
        help="add the slow tests in Chromium, and those in Firefox and WebKit; "
        "needs git, firefox, geckodriver, WebKitWebDriver and Xvfb",
    )
    everything: bool = parser.parse_args().all
    # Dozens of processes import the same modules, which the first to do so compiles for the rest.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    set_up_everything()
    failed = failed_checks(everything=everything)
    print(f"\nFailed: {'; '.join(failed)}" if failed else "\nEvery check passed.")
    if not everything:
        print("The slow browser tests, Firefox and WebKit were left out. --all adds them.")
    return 1 if failed else 0


if __name__ == "__main__":
    try:
        raise SystemExit(main())
    except KeyboardInterrupt:
        raise SystemExit(130) from None

"""When the system gets in a command's way, it ends with one line and leaves no process."""

import ast
import ctypes
import errno
import multiprocessing
import os
import signal
import subprocess
import sys
from pathlib import Path
from unittest.mock import MagicMock, call

import pytest

from trefoil import TrefoilError
from trefoil.cli import main, solve, workers

ROOT = Path(__file__).parent.parent
TREFOIL = [sys.executable, "-m", "trefoil"]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("arguments", ["solve --deal 9", "--help"])
@pytest.mark.parametrize(
    ("output", "cause"), [(">/dev/full", "No space left"), (">&-", "output is closed")]
)
def test_an_output_that_cannot_be_written(arguments, output, cause):
    command = ["sh", "-c", f'"$@" {output}', "sh", *TREFOIL, *arguments.split()]
    # Unbuffered, argparse would meet the error itself, and say nothing.
    environment = os.environ | {"PYTHONUNBUFFERED": ""}
    run = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    (line,) = run.stderr.splitlines()
    assert (run.returncode, cause in line) == (2, True)


@pytest.mark.skipif(os.name != "posix", reason="needs a terminal and process groups")
@pytest.mark.parametrize("send", ["kill", "killpg"])
def test_sigterm_ends_every_process(send):
    screen, terminal = os.openpty()
    command = [*TREFOIL, "survey", "--deal", "1-2000000000", "--jobs", "2"]
    with subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=terminal, start_new_session=True
    ) as run:
        os.read(screen, 4096)  # progress, so the workers are at work
        getattr(os, send)(run.pid, signal.SIGTERM)
        # The pipe closes only when the workers, which share it, have ended too.
        assert (run.communicate(timeout=30)[0], run.returncode) == (b"", 143)
    shown = os.read(screen, 65536).decode()
    os.close(screen)
    os.close(terminal)
    assert shown.count("\n") == 1
    assert shown.endswith("trefoil: Stopped by SIGTERM.\r\n")


@pytest.mark.skipif(os.name != "posix", reason="needs a terminal")
def test_workers_end_when_the_command_is_killed():
    screen, terminal = os.openpty()
    command = [*TREFOIL, "survey", "--deal", "1-2000000000", "--jobs", "3"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=terminal) as run:
        os.read(screen, 4096)
        run.kill()
        assert run.communicate(timeout=30)[0] == b""
    os.close(screen)
    os.close(terminal)


def test_workers_are_gone_when_the_block_ends():
    with workers.results_of(abs, [-1, -2, -3], 2) as each:
        assert next(each) > 0
        started = [child.pid for child in multiprocessing.active_children()]
    assert len(started) == 2 and not multiprocessing.active_children()


def test_a_worker_that_dies_is_reported_and_not_waited_for():
    with pytest.raises(TrefoilError, match="worker"), workers.results_of(os._exit, [1], 2) as each:
        next(each)


AS_AN_OLD_PYTHON = """
import runpy, sys
sys.version, sys.version_info = "3.10.4 (main)", (3, 10, 4)
sys.modules["tomllib"] = sys.modules["trefoil.engine"] = None
sys.argv[1:] = ["--help"]
"""


@pytest.mark.parametrize(
    ("name", "first_file", "start"),
    [
        ("trefoil", "trefoil/__init__.py", "run_module('trefoil', run_name='__main__')"),
        ("check", "scripts/check.py", "run_path('scripts/check.py', run_name='__main__')"),
    ],
)
def test_an_old_python_is_told_which_is_needed(name, first_file, start):
    ast.parse((ROOT / first_file).read_text(encoding="utf-8"), feature_version=(3, 6))
    command = [sys.executable, "-c", f"{AS_AN_OLD_PYTHON}runpy.{start}"]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    line = f"{name}: This is Python 3.10.4. Use 3.11 or newer.\n"
    assert (run.returncode, run.stdout, run.stderr) == (2, "", line)


def test_on_windows_workers_are_at_most_60_and_start_with_ctrl_c_ignored(
    monkeypatch,
):
    monkeypatch.setattr(ctypes, "windll", windll := MagicMock(), raising=False)
    monkeypatch.setattr(workers, "multiprocessing", processes := MagicMock())
    processes.Pipe.return_value = MagicMock(), MagicMock()
    monkeypatch.setattr(sys, "platform", "win32")
    with workers.results_of(abs, [], 256):
        assert processes.Process.call_count == 60
        assert windll.kernel32.SetConsoleCtrlHandler.mock_calls == [
            call(None, True),
            call(None, False),
        ]


@pytest.mark.parametrize(("platform", "status"), [("win32", 0), ("linux", 2)])
def test_only_on_windows_is_einval_a_closed_pipe(platform, status, monkeypatch):
    monkeypatch.setattr(solve, "run", MagicMock(side_effect=OSError(errno.EINVAL, "Invalid")))
    monkeypatch.setattr(os, "dup2", MagicMock())  # which would take pytest's output away
    monkeypatch.setattr(sys, "platform", platform)
    assert main(["solve", "--deal", "1"]) == status


# A spawned worker runs the main file again, long before its initializer. Each sends a Ctrl-C.
CTRL_C_AS_A_WORKER_STARTS = """
import multiprocessing, os, signal, sys
if __name__ == "__main__":
    from trefoil.cli import main
    signal.signal(signal.SIGINT, signal.default_int_handler)
    multiprocessing.set_start_method(sys.argv[1])
    sys.exit(main(["survey", "--deal", "1-2000000000", "--jobs", "2"]))
os.killpg(0, signal.SIGINT)
"""


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
@pytest.mark.parametrize("method", ["spawn", "forkserver"])
def test_ctrl_c_while_workers_start_is_quiet(method, tmp_path):
    (script := tmp_path / "survey.py").write_text(CTRL_C_AS_A_WORKER_STARTS)
    run = subprocess.run(
        [sys.executable, script, method],
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        start_new_session=True,
        timeout=60,
    )
    assert (run.returncode, run.stdout, run.stderr) == (130, b"", b"")

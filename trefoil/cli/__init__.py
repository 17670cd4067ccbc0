"""The `trefoil` command. Nothing in this package is sent to the browser."""

import argparse
import errno
import io
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from trefoil.cli import build, serve, solve, survey
from trefoil.engine.errors import TrefoilError
from trefoil.version import VERSION

_COMMANDS = {
    "serve": (serve, "build the game, serve it on this computer and open it (the default)"),
    "build": (build, "write the whole static site to a folder"),
    "solve": (solve, "print par and a line that reaches it, for a deal or a typed layout"),
    "survey": (survey, "measure win rates and the spread of par over many deals"),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise TrefoilError(f"{message} (see '{self.prog} --help')")


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = _Parser(prog="trefoil", description="Fan solitaire that knows each round's par.")
    parser.add_argument("--version", action="version", version=f"trefoil {VERSION}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, (module, summary) in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    first = arguments[0] if arguments else "-"
    if first.startswith("-") and first not in ("-h", "--help", "--version"):
        arguments = ["serve", *arguments]
    return parser.parse_args(arguments)


class _Terminated(BaseException):
    """Unwinds as Ctrl-C does, so that no worker or half-written file is left behind."""


def _terminate(*_: object) -> NoReturn:
    raise _Terminated


def main(argv: Sequence[str] | None = None) -> int:
    before = signal.signal(signal.SIGTERM, _terminate)
    if sys.stderr is None:
        sys.stderr = io.StringIO()
    try:
        return _run(list(sys.argv[1:] if argv is None else argv))
    except TrefoilError as error:
        return _complain(str(error), 2)
    except KeyboardInterrupt:
        return 130
    except _Terminated:
        return _complain("Stopped by SIGTERM.", 143)
    except OSError as error:
        # Python flushes again at exit, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if _is_closed_pipe(error):
            return 0
        culprit = f" ({error.filename})" if error.filename else ""
        return _complain(f"Cannot go on: {error.strerror or error}{culprit}.", 2)
    finally:
        signal.signal(signal.SIGTERM, before)


def _is_closed_pipe(error: OSError) -> bool:
    is_windows_kind = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or is_windows_kind


def _run(arguments: list[str]) -> int:
    if sys.stdout is None:
        raise TrefoilError("Standard output is closed.")
    try:
        args = _parse(arguments)
        status: int = args.run(args)
        return status
    finally:
        sys.stdout.flush()


def _complain(message: str, status: int) -> int:
    with suppress(OSError):
        print(f"trefoil: {message}", file=sys.stderr)
    return status

"""The `trefoil` command. Nothing in this package is sent to the browser."""

import argparse
import os
import sys
from collections.abc import Sequence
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


def main(argv: Sequence[str] | None = None) -> int:
    try:
        args = _parse(list(sys.argv[1:] if argv is None else argv))
        status: int = args.run(args)
        sys.stdout.flush()
    except TrefoilError as error:
        print(f"trefoil: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # Python flushes again at exit, and would complain about the closed pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status

"""`trefoil build`: write the static site to a folder."""

import argparse
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from trefoil.site.assemble import Options, assemble
from trefoil.site.output import check_folder, write_site


def _web_address(text: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(text)
        if parts.scheme in ("http", "https") and parts.netloc:
            return text
    raise argparse.ArgumentTypeError(f"{text!r} is not an http or https address")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, default="dist", metavar="DIR", help="default: dist")
    parser.add_argument(
        "--issues-url",
        type=_web_address,
        metavar="URL",
        help="the new-issue page that 'Report a problem or idea' opens",
    )
    parser.add_argument(
        "--site-url",
        type=_web_address,
        metavar="URL",
        help="where the site will live, for link previews",
    )


def run(args: argparse.Namespace) -> int:
    check_folder(args.out)
    site = assemble(Options(issues_url=args.issues_url or "", site_url=args.site_url or ""))
    write_site(site, args.out)
    print(f"Built {len(site)} files in {args.out}")
    return 0

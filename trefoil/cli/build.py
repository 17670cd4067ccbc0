"""`trefoil build`: write the static site to a folder."""

import argparse
import unicodedata
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from trefoil.engine.variants import TREFOIL, VARIANTS, variant_named
from trefoil.site import catalogues
from trefoil.site.assemble import Options, assemble
from trefoil.site.output import check_folder, write_site


def _web_address(text: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(text)
        if parts.scheme in ("http", "https") and parts.netloc:
            return text
    raise argparse.ArgumentTypeError(f"{text!r} is not an http or https address")


def _language(text: str) -> str:
    """As in the page: `pt` and `fr_CA` find the nearest language that there is."""
    codes, wish = catalogues.languages(), text.strip().lower().replace("_", "-")
    exact = [code for code in codes if code.lower() == wish]
    related = [code for code in codes if code.partition("-")[0] == wish.partition("-")[0]]
    if not related:
        raise argparse.ArgumentTypeError(f"{text!r} is not one of {', '.join(codes)}")
    return (exact or related)[0]


def _title(text: str) -> str:
    title = " ".join(text.split())
    if not title or any(unicodedata.category(each) in ("Cc", "Cs") for each in title):
        raise argparse.ArgumentTypeError(f"{text!r} is not a name that can be shown")
    return title


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, default="dist", metavar="DIR", help="default: dist")
    parser.add_argument(
        "--title",
        type=_title,
        default=catalogues.TITLE,
        metavar="TEXT",
        help="the site's name (default: %(default)s)",
    )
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
        help="where the site will live, for search engines and link previews",
    )
    parser.add_argument(
        "--lang",
        type=_language,
        default=catalogues.ENGLISH,
        metavar="CODE",
        help="the language for a browser that asks for none of the game's (default: %(default)s)",
    )
    parser.add_argument(
        "--game",
        default=TREFOIL.id,
        metavar="ID",
        help=f"what a first visit opens on: {', '.join(VARIANTS)} (default: %(default)s)",
    )
    parser.add_argument(
        "--plain", action="store_true", help="use the untouched runtime, which starts more slowly"
    )


def run(args: argparse.Namespace) -> int:
    check_folder(args.out)
    options = Options(
        title=args.title,
        issues_url=args.issues_url or "",
        site_url=args.site_url or "",
        language=args.lang,
        plain=args.plain,
        game=variant_named(args.game),
    )
    site = assemble(options)
    write_site(site, args.out)
    print(f"Built {len(site)} files in {args.out}")
    return 0

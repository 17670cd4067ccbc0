"""`trefoil build`: write the static site to a folder."""

import argparse
import unicodedata
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from trefoil.cli.choices import add_game_option
from trefoil.engine.variants import variant_named
from trefoil.site.assemble import assemble
from trefoil.site.catalogues import ENGLISH, TITLE, languages
from trefoil.site.options import Options
from trefoil.site.output import check_folder, write_site


def _web_address(text: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(text)
        if parts.scheme in ("http", "https") and parts.netloc:
            return text
    raise argparse.ArgumentTypeError(f"{text!r} is not an http or https address")


def _language(text: str) -> str:
    """The nearest language that there is, as in the page: `pt` gives `pt-BR`."""
    codes, wish = languages(), text.strip().lower().replace("_", "-")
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
    add, default = parser.add_argument, "(default: %(default)s)"
    issues = "the new-issue page that 'Report a problem or idea' opens"
    site = "where the site will live, for search engines and link previews"
    language = f"the language for a browser that asks for none of the game's {default}"
    add("--out", type=Path, default="dist", metavar="DIR", help="default: dist")
    add("--title", type=_title, default=TITLE, metavar="TEXT", help=f"the site's name {default}")
    add("--issues-url", type=_web_address, metavar="URL", help=issues)
    add("--site-url", type=_web_address, metavar="URL", help=site)
    add("--lang", type=_language, default=ENGLISH, metavar="CODE", help=language)
    add_game_option(parser, "what a first visit opens on: ")
    add("--plain", action="store_true", help="use the untouched runtime, which starts more slowly")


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

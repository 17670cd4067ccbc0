"""Where the site's sources are, in a checkout and in an installed package."""

from pathlib import Path

from trefoil.site.markup import without_comments

PACKAGE = Path(__file__).resolve().parents[1]
ROOT = PACKAGE / "web" if (PACKAGE / "web").is_dir() else PACKAGE.parent
STATIC = ROOT / "static"
LOCALES = PACKAGE / "text/locales"


def read(name: str) -> str:
    return (ROOT / name).read_text(encoding="utf-8")


def sprite() -> str:
    return without_comments(read("static/art/sprite.svg")).replace("\n", "")


def browser_modules() -> dict[str, str]:
    """The Python that the page runs, by its path from the top of the project."""
    return {
        path.relative_to(PACKAGE.parent).as_posix(): path.read_text(encoding="utf-8")
        for path in sorted(PACKAGE.rglob("[!.]*.py"))
        if path.relative_to(PACKAGE).parts[0] not in ("cli", "site", "web", "__main__.py")
    }


def fingerprint() -> list[tuple[Path, int]]:
    """The sources with their times, which differ after any edit that the site would show."""
    pages = [ROOT / name for name in ("index.html", "pyscript.toml", "package-lock.json")]
    paths = [*pages, *STATIC.rglob("*.*"), *LOCALES.glob("*.po*")]
    paths += [*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.js")]
    return [(path, path.stat().st_mtime_ns) for path in paths if path.is_file()]

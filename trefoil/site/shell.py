"""The style and the script that index.html carries, put together from static/."""

import re

from trefoil.site import sources
from trefoil.ui import piles

# These come first, in this order. Any other style sheet follows by its name.
_STYLES = ("themes", "layout", "table", "cards", "wreath", "controls", "dialogs", "motion")


def inlined() -> dict[str, str]:
    others = sorted({path.stem for path in sources.STATIC.glob("css/*.css")} - set(_STYLES))
    scripts = sorted({path.stem for path in sources.STATIC.glob("*.js")} - {"sw", "boot"})
    styles = [sources.read(f"static/css/{name}.css") for name in (*_STYLES, *others)]
    css = without_comments("\n".join([*styles, _geometry_css()]))
    script = "".join(sources.read(f"static/{name}.js") for name in (*scripts, "boot"))
    return {
        "style": _with_typed_properties(_with_media_written_out(css)),
        "script": re.sub(r"^\s*(//.*\n\s*)*", "", script, flags=re.M),
    }


def _geometry_css() -> str:
    """Turns attributes into numbers for CSS to calculate with; the policy bars style="..."."""
    numbers = range(len(piles.FANS) + 1)
    rules = [f'[data-pile="{pile}"]{{--place:{at}}}' for at, pile in enumerate(piles.FANS)]
    rules += [f'[data-pile="{pile}"]{{--place:{at}}}' for at, pile in enumerate(piles.FOUNDATIONS)]
    for name in ("depth", "count", "fans"):
        rules += [f'[data-{name}="{number}"]{{--{name}:{number}}}' for number in numbers]
    return "\n".join(rules)


def _with_typed_properties(css: str) -> str:
    """Write out the `@lengths` and `@numbers` lists as one `@property` rule for each name."""

    def rules(listed: re.Match[str]) -> str:
        syntax, initial = {"lengths": ("length", "0px"), "numbers": ("number", "0")}[listed[1]]
        body = f'syntax:"<{syntax}>";inherits:true;initial-value:{initial}'
        return "".join(f"@property {name}{{{body}}}" for name in listed[2].split())

    return re.sub(r"@(lengths|numbers) ([^;]+);", rules, css)


def _with_media_written_out(css: str) -> str:
    """Replace each `@media (--name)` by the query of that `@custom-media` rule."""
    definition = re.compile(r"@custom-media (--[\w-]+) ([^;]+);")
    queries = dict(definition.findall(css))
    return re.sub(
        r"(?<=@media )\((--[\w-]+)\)", lambda use: queries[use[1]], definition.sub("", css)
    )


def without_comments(text: str) -> str:
    """HTML, SVG or CSS without its comments and indentation."""
    return re.sub(r"\n\s+", "\n", re.sub(r"<!--.*?-->|/\*.*?\*/", "", text, flags=re.S))

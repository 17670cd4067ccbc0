"""The style and the script that index.html carries, put together from static/."""

import json
import re

from trefoil.app import piles, taps
from trefoil.app.input import pointer
from trefoil.engine.cards import KING
from trefoil.engine.errors import TrefoilError
from trefoil.engine.layouts import LONGEST_FAN
from trefoil.site import catalogues, sources
from trefoil.site.node import STEPS, run_step
from trefoil.store.settings import FELTS, Settings
from trefoil.text import words
from trefoil.view import motion
from trefoil.view.status import METER_STEPS

# These come first, in this order. Any other file follows by its name.
_STYLES = ("themes", "layout", "table", "cards", "wreath", "controls", "dialogs", "motion")
_SCRIPTS = ("language", "first_paint")
# A layout's longest fan, with a run on it, and another on a king that is drawn to its top.
_LONGEST_FAN = LONGEST_FAN + 2 * (KING - 1)
_BOOT, _WORKER = "static/boot.js", "static/sw.js"
_CUSTOM_MEDIA = re.compile(r"^@custom-media (--[\w-]+) ([^;]+);", re.MULTILINE)
# Spaces that esbuild leaves in variables and queries.
_LOOSE = re.compile(r"([:,]) | ([*/]) ")


def inlined(before_boot: dict[str, str]) -> dict[str, str]:
    """The page's minified style and script. `before_boot` holds further scripts, by name."""
    styles = _in_order("css/[!.]*.css", first=_STYLES)
    early = [name for name in _in_order("[!.]*.js", first=_SCRIPTS) if name not in (_BOOT, _WORKER)]
    files = {name: sources.read(name) for name in (*styles, *early, _BOOT)} | before_boot
    files |= {name: _with_constants(files[name]) for name in early}
    _check_felts(files["static/css/themes.css"])
    queries = dict(_CUSTOM_MEDIA.findall("".join(files[name] for name in styles)))
    files |= {name: _written_out(files[name], queries) for name in styles}
    request = json.dumps(files).encode()
    small = json.loads(run_step(STEPS / "minify.mjs", request, "Cannot build the page"))
    return {
        "style": _LOOSE.sub(r"\1\2", "".join(small[name] for name in styles)) + _geometry_css(),
        "script": "".join(small[name] for name in (*early, *before_boot, _BOOT)),
    }


def guide_style() -> str:
    """A guide's style. It has no script to set `data-look`, so its look follows the system."""
    names = ("static/css/themes.css", "static/css/pictures.css", "static/guide.css")
    dark = r"@media screen and (prefers-color-scheme: dark) { :root \1 }"
    css = re.sub(r'(?s)\[data-look="dark"] (\{.*?})', dark, "".join(map(sources.read, names)))
    request = json.dumps({names[-1]: css}).encode()
    small = json.loads(run_step(STEPS / "minify.mjs", request, "Cannot build the guides"))
    return str(small[names[-1]])


def _with_constants(script: str) -> str:
    """Gives `const { NAME } = FROM_PYTHON` the values that Python has by those names."""
    known = vars(pointer) | vars(taps) | vars(motion) | vars(words)

    def declared(found: re.Match[str]) -> str:
        names = re.findall(r"\w+", found[1])
        return ", ".join(f"{name} = {json.dumps(known[name])}" for name in names)

    return re.sub(r"\{([\w,\s]+)} = FROM_PYTHON", declared, script)


def _check_felts(css: str) -> None:
    """Fail unless each of three files has every felt that any of them has."""
    keys = catalogues.parsed(catalogues.ENGLISH).entries
    # The default felt has the colours of :root, light and dark.
    both = r'(?s)\[data-felt="([^"]+)"], \[data-swatch="\1"](?=.*"dark"]\[data-felt="\1"])'
    named = {
        "trefoil/store/settings.py": set(FELTS),
        "static/css/themes.css, light and dark": {Settings().felt, *re.findall(both, css)},
        "trefoil/text/locales/trefoil.pot": {key[5:] for key in keys if key.startswith("felt.")},
    }
    for path, felts in named.items():
        if missing := sorted(set().union(*named.values()) - felts):
            raise TrefoilError(f"Add the felt {missing[0]} to {path}.")


def _in_order(pattern: str, first: tuple[str, ...]) -> list[str]:
    paths = {path.stem: path for path in sorted(sources.STATIC.glob(pattern))}
    ordered = [paths.pop(stem) for stem in first if stem in paths] + list(paths.values())
    return [path.relative_to(sources.ROOT).as_posix() for path in ordered]


def _geometry_css() -> str:
    """Turns attributes into numbers for CSS to calculate with; the policy bars style="..."."""
    numbers = range(_LONGEST_FAN + 1)
    rules = [f'[data-pile="{pile}"]{{--place:{at}}}' for at, pile in enumerate(piles.FANS)]
    rules += [f'[data-pile="{pile}"]{{--place:{at}}}' for at, pile in enumerate(piles.FOUNDATIONS)]
    # A depth follows a card's place after its pile's slot, so that its hook restyles nothing.
    rules += [f".card:nth-child({number + 2}){{--depth:{number}}}" for number in numbers]
    for name, most in (("count", _LONGEST_FAN), ("fans", len(piles.FANS))):
        rules += [f'[data-{name}="{number}"]{{--{name}:{number}}}' for number in range(most + 1)]
    # On <html> itself, each change of this one would restyle every card.
    rules += [f'[data-filled="{n}"] #goal{{--filled:{n}}}' for n in range(METER_STEPS + 1)]
    return "".join(rules)


def _written_out(css: str, queries: dict[str, str]) -> str:
    """CSS without `@custom-media` or lists in `@property`, which browsers and esbuild lack."""
    css = _CUSTOM_MEDIA.sub("", css)
    for rule, names, body in re.findall(r"(@property ([^{]+)(\{.*?}))", css):
        each = (f"@property {name} {body}" for name in re.findall(r"--[\w-]+", names))
        css = css.replace(rule, "".join(each) + "\n" * rule.count("\n"))  # for errors' lines
    for name, query in queries.items():
        css = css.replace(f"@media ({name})", f"@media {query}")
    return css

"""Every colour of text and of lines stands out, on each felt and in each look (WCAG 2.2 AA)."""

import re
from pathlib import Path

import pytest

CSS = (Path(__file__).parents[1] / "static/css/themes.css").read_text(encoding="utf-8")
RULES = re.findall(r"([^{}]+)\{([^}]+)\}", re.sub(r"/\*.*?\*/", "", CSS.partition("@media")[0]))
FELTS = ("green", "blue", "wine", "slate")
TEXT, LINE = 4.5, 3

TABLE = ("felt", "felt-light", "rail")
PAPERS = ("paper", "paper-covered", "paper-lit")
# Inks, their grounds, and the least contrast. In "a b", a lies over b.
PAIRS = [
    (("on-felt", "on-felt-quiet"), TABLE, TEXT),
    (("accent",), ("felt", "rail", "slot felt-light"), TEXT),
    (("on-felt",), ("felt-wash felt", "felt-wash rail"), TEXT),
    (("on-accent",), ("accent",), TEXT),
    (("felt-line", "accent", *PAPERS), TABLE, LINE),
    (("accent",), ("felt-wash rail", "felt-wash felt"), LINE),
    (("black", "red", "blue", "green"), PAPERS, TEXT),
    (("marker",), PAPERS, LINE),
    (("on-sheet", "on-sheet-quiet", "strong"), ("sheet", "control"), TEXT),
    (("on-strong",), ("strong",), TEXT),
    (("control-line",), ("sheet",), LINE),
]


def colours(look, felt):
    """The file's rules are in order of weight, so the last that matches wins."""
    page = f'[data-look="{look}"]', f'[data-felt="{felt}"]'
    found = {"slot": "#00000021"}
    for selectors, body in RULES:
        if {":root", *page, "".join(page)} & {each.strip() for each in selectors.split(",")}:
            found |= dict(re.findall(r"--([\w-]+): (?:var\(--)?([#\w-]+)", body))
    return {name: found.get(value, value) for name, value in found.items()}


def luminance(layers, palette):
    seen = [0, 0, 0]
    for name in reversed(layers.split()):
        *channels, alpha = (byte / 255 for byte in bytes.fromhex(f"{palette[name][1:]}ff")[:4])
        seen = [new * alpha + old * (1 - alpha) for new, old in zip(channels, seen, strict=True)]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in seen]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(ink, ground, palette):
    dark, light = sorted(luminance(layers, palette) for layers in (f"{ink} {ground}", ground))
    return (light + 0.05) / (dark + 0.05)


def test_contrast_is_measured_as_wcag_defines_it():
    palette = {"white": "#ffffff", "grey": "#767676", "shade": "#00000089"}
    for ink in ("grey", "shade"):
        assert contrast(ink, "white", palette) == pytest.approx(4.54, abs=0.01)


@pytest.mark.parametrize("felt", FELTS)
@pytest.mark.parametrize("look", ["light", "dark", "contrast"])
def test_text_and_lines_stand_out(look, felt):
    palette = colours(look, felt)
    faint = {
        (ink, ground): round(ratio, 2)
        for inks, grounds, least in PAIRS
        for ink in inks
        for ground in grounds
        if (ratio := contrast(ink, ground, palette)) < least
    }
    assert not faint


def test_each_felt_has_its_own_colour_except_in_high_contrast():
    for look, count in [("light", len(FELTS)), ("dark", len(FELTS)), ("contrast", 1)]:
        for part in TABLE:
            assert len({colours(look, felt)[part] for felt in FELTS}) == count, (look, part)

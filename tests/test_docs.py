import doctest
import re
from pathlib import Path

import pytest

import trefoil
from trefoil.engine.variants import VARIANTS
from trefoil.solver.winnable import WINNABLE

ROOT = Path(__file__).parent.parent
LIBRARY = ROOT / "docs/library.md"


def test_the_library_examples_run():
    result = doctest.testfile(str(LIBRARY), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


def test_every_exported_name_is_documented():
    text = LIBRARY.read_text(encoding="utf-8")
    assert [name for name in trefoil.__all__ if f"`{name}" not in text] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(
    "page",
    [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))],
    ids=lambda page: page.name,
)
def test_links_between_docs_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)", page.read_text(encoding="utf-8")):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_pickers_win_rates_are_the_measured_ones():
    row = re.search(
        r"^\| Winnable (.*)", (ROOT / "docs/solver.md").read_text("utf-8"), re.MULTILINE
    )
    measured = [round(float(rate)) / 100 for rate in re.findall(r"([\d.]+)%", row[1])]
    assert dict(zip(VARIANTS, measured, strict=True)) == WINNABLE

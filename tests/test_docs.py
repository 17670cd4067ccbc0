import doctest
import re
from pathlib import Path

import pytest

import trefoil

ROOT = Path(__file__).parent.parent
LIBRARY = ROOT / "docs/library.md"


def test_the_library_examples_run():
    result = doctest.testfile(str(LIBRARY), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


def test_every_exported_name_is_documented():
    text = LIBRARY.read_text(encoding="utf-8")
    assert [name for name in trefoil.__all__ if f"`{name}" not in text] == []


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name
)
def test_links_between_docs_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []

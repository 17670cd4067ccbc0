"""Shared by tests/ and e2e/."""

from functools import cache

import pytest

from trefoil.site import page, shortcuts


@pytest.fixture(scope="session", autouse=True)
def quick_builds():
    """Many tests build the site. Its two slowest steps are pure, so each input is worked once."""
    library_archive = shortcuts.library_archive
    by_items = cache(lambda items: library_archive(dict(items)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(shortcuts, "library_archive", lambda modules: by_items((*modules.items(),)))
        patch.setattr(page, "early_moves", cache(page.early_moves))
        yield

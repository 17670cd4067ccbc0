from itertools import count

import pytest
from hypothesis import settings

from tests import device

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def same_seeds(monkeypatch):
    """So that the deals and puzzles which a test gets do not depend on the tests before it."""
    monkeypatch.setattr(device, "seeds", count(1))

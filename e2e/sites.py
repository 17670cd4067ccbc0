"""The site as the tests build it."""

from unittest.mock import patch

from tests.device import STEP_SECONDS
from trefoil.site import sources
from trefoil.site.assemble import assemble
from trefoil.site.options import Options

_START = "await start()"
# Searches are timed by their steps, and each load has a seed of its own (see `Player`).
_STEADY_START = (
    "import itertools, js; from trefoil.app.agenda import Budget; "
    f"await start(Budget(itertools.count(step={STEP_SECONDS}).__next__), js.name)"
)


def built(**options):
    """A site whose game takes the same path on a machine of any speed."""
    read = sources.read
    assert _START in read("index.html")
    with patch.object(sources, "read", lambda name: read(name).replace(_START, _STEADY_START)):
        return assemble(Options(**options))

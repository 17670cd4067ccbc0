from pathlib import Path
from unittest.mock import patch

import pytest

from e2e.engines import drivers
from e2e.engines.visitor import FRAME_HOST, Visitor
from trefoil.site import sources
from trefoil.site.assemble import assemble
from trefoil.site.options import Options

_RECORDER = Path(__file__).with_name("record_faults.js").read_text(encoding="utf-8")


@pytest.fixture(scope="package")
def site():
    """The recorder goes in before the build, as the service worker refuses altered files."""
    read = sources.read

    def read_with_recorder(name):
        return (_RECORDER if name == "static/first_paint.js" else "") + read(name)

    with patch.object(sources, "read", read_with_recorder):
        return assemble(Options()) | FRAME_HOST


@pytest.fixture(params=[drivers.firefox, drivers.webkit], ids=["firefox", "webkit"])
def visitor(request, server):
    with request.param() as driver:
        visitor = Visitor(driver, server.url)
        yield visitor
        assert not visitor.faults()

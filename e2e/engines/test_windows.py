import pytest

from e2e.player import link
from e2e.states import DIALOGS, TABLES

# Selenium's WebKitGTK class uses a deprecated part of Selenium.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")


def test_every_state_fits_small_windows(visitor):
    visitor.visit_in_frame((360, 640), link())
    visitor.settle()
    for size in [(256, 256), (360, 300), (360, 640), (640, 300)]:
        visitor.resize_frame(size)
        assert visitor.screen_faults(TABLES | DIALOGS) == {}, size


def test_page_zoom_keeps_everything_on_the_screen(visitor):
    visitor.visit(link())
    visitor.settle()
    for steps in (1, 1, -3):
        visitor.zoom(steps)
        assert visitor.screen_faults(TABLES) == {}, steps
    visitor.zoom(2)
    visitor.reload()
    visitor.settle()
    assert visitor.screen_faults(TABLES) == {}

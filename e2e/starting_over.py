"""A tab that starts the game anew without loading Python again, which is most of a load's cost."""

from e2e.player import Player, with_python

# The page's own `start` runs again, with a new profile, app and presenter. Only the loop's identity
# and the page are kept, since their listeners cannot be removed.
_START_OVER = """
from pyodide.ffi import create_proxy
from pyscript import document, window
from trefoil.dom import page as module

kept, Loop, Page = {}, module.Loop, module.Page

def same_loop(*parts):
    loop = kept.setdefault(Loop, Loop.__new__(Loop))
    loop.__init__(*parts)
    return loop

def same_page(loop, words):
    page = kept[Page] = kept.get(Page) or Page(loop, words)
    page.presenter = module.Presenter(page, words)
    return page

async def start_over(address, is_new_player):
    if is_new_player:
        window.localStorage.clear()
    window.history.replaceState(window.history.state, "", address)
    document.activeElement.blur()
    document.getElementById("announcer").replaceChildren()
    await module.start()

module.Loop, module.Page = same_loop, same_page
window.startOver = create_proxy(start_over)
"""
_AT_REST = "?lesson=1"  # no clock runs there


def that_starts_over(site):
    return with_python(site, _START_OVER)


class SharedPlayer(Player):
    """For tests of what happens once the page is there. They do not reload it, route its requests
    or replace its functions, and they ask for motion only after their visit."""

    def load(self):
        self._size, self._is_new = self.page.viewport_size, True
        return super().visit(_AT_REST)

    def visit(self, query=""):
        script = "async (facts) => { await startOver(...facts); }"
        self.page.evaluate(script, [self.site_url + query, self._is_new])
        self._is_new = False
        self._last_press = (*self._last_press[:2], None)  # the same name may be another button
        return self

    def put_back(self, *, is_spoilt):
        """Undoes all that a test may change. A failed one may have left anything."""
        self.page.set_viewport_size(self._size)
        self.page.emulate_media(
            reduced_motion="reduce", color_scheme="light", contrast="null", forced_colors="null"
        )
        self.devtools.send("Animation.setPlaybackRate", {"playbackRate": 1})
        self.settle()
        self.devtools.send("Emulation.setSafeAreaInsetsOverride", {"insets": {}})
        self.load() if is_spoilt else self.visit(_AT_REST)
        self._is_new = True

"""First and return visits, beside a stock PyScript page of the same versions."""

from statistics import median

from playwright.sync_api import BrowserContext, Page, Playwright

from bench.phone import Figures, new_phone, throttle
from scripts.pages_server import PagesServer, encoded
from trefoil.site.cache import node_modules

RUNS = 5
_MOVES_PER_VISIT = 30
# The browser has work of its own: it opens a tab before a visit, and stores compiled code some
# seconds after the page has stopped compiling.
_BEFORE_MS, _AFTER_MS = 1000, 4000

_HELLO = b"""<!doctype html><html><meta charset="utf-8"><title>Hello</title>
<link rel="stylesheet" href="core.css"><script type="module" src="core.js"></script>
<script type="py" config='{"interpreter": "./pyodide.mjs"}'>
from pyscript import document
document.documentElement.dataset.state = "ready"
</script></html>"""

_STOPWATCH = """
window.ready = new Promise((done) => new MutationObserver(() => {
  if (document.documentElement.dataset.state === "ready") done(performance.now());
}).observe(document, { subtree: true, attributeFilter: ["data-state"] }));
// The end of the first frame that has the whole document in it.
window.painted = new Promise((done) => document.addEventListener("readystatechange", () =>
  requestAnimationFrame(() => setTimeout(() => done(performance.now())))));
"""
_TIMES = """async () => [
  await ready,
  Math.max(await painted, ...performance.getEntriesByType("paint").map((each) => each.startTime)),
]"""


def _stock_site() -> dict[str, bytes]:
    modules = node_modules()
    paths = [*(modules / "pyodide").iterdir(), *(modules / "@pyscript/core/dist").iterdir()]
    files = {path.name: path.read_bytes() for path in paths if path.suffix != ".map"}
    return files | {"index.html": _HELLO}


def _play_a_little(page: Page) -> None:
    """Chromium stores compiled WebAssembly only once enough of it has been run."""
    for command in ("hint", "hint", "undo") * _MOVES_PER_VISIT:
        page.wait_for_timeout(50)
        page.evaluate(f"document.querySelector('#toolbar [data-command={command}]').click()")


def _visit(phone: BrowserContext, url: str, *, throttled: bool, ours: bool) -> list[float]:
    """Milliseconds until it is ready for input, and until it is painted."""
    page = phone.new_page()
    page.add_init_script(_STOPWATCH)
    page.wait_for_timeout(_BEFORE_MS)
    if throttled:
        throttle(page)
    page.goto(url, wait_until="commit")
    times: list[float] = page.evaluate(_TIMES)
    if ours:
        page.wait_for_selector("html[data-offline=ready]")
        _play_a_little(page)
    page.wait_for_timeout(_AFTER_MS)
    page.close()
    return times


def _visits(playwright: Playwright, server: PagesServer, *, ours: bool) -> dict[str, float]:
    server.sent.clear()
    with new_phone(playwright) as phone:
        first, cards = _visit(phone, server.url, throttled=True, ours=ours)
        sent = [each for each in server.sent if each.size]
        return {
            "first": first,
            "cards": cards,
            "bytes": sum(each.size for each in sent),
            "twice": len(sent) - len({each.name for each in sent}),
            "second": _visit(phone, server.url, throttled=False, ours=ours)[0],
            "later": _visit(phone, server.url, throttled=False, ours=ours)[0],
            "later throttled": _visit(phone, server.url, throttled=True, ours=ours)[0],
        }


def measure(playwright: Playwright, server: PagesServer) -> Figures:
    with PagesServer(_stock_site()) as stock_server:
        runs = [
            (_visits(playwright, server, ours=True), _visits(playwright, stock_server, ours=False))
            for _ in range(RUNS)
        ]
    ours, stock = (
        {name: median(run[name] for run in side) for name in side[0]}
        for side in zip(*runs, strict=True)
    )
    for label, own, theirs in (
        ("Cards readable, first visit, throttled", "cards", "first"),
        ("Ready, first visit, throttled", "first", "first"),
        ("Ready, second visit", "second", "second"),
        ("Ready, later visit", "later", "later"),
        ("Ready, later visit, throttled", "later throttled", "later throttled"),
    ):
        seconds = f"{ours[own] / 1000:.2f} s against {stock[theirs] / 1000:.2f} s"
        yield label, f"{ours[own] / stock[theirs]:.3f} of stock ({seconds})"

    sizes = {name: len(encoded(name, content)[0]) for name, content in server.files.items()}
    yield "Whole site, gzipped", f"{sum(sizes.values()) / 1e6:.2f} MB"
    yield "Sent on a first visit", f"{ours['bytes'] / 1e6:.2f} MB; stock {stock['bytes'] / 1e6:.2f}"
    yield "Before cards show", f"{sizes['index.html'] / 1e3:.1f} kB"
    yield "Files sent twice", f"{ours['twice']:.0f}"

"""First and return visits, beside another release or a stock PyScript page."""

from collections import defaultdict
from contextlib import nullcontext

from playwright.sync_api import BrowserContext, Page, Playwright

from bench.phone import new_phone, throttled
from bench.run import OURS, Figures, Run, ratios
from scripts.pages_server import PagesServer, encoded
from trefoil.site.cache import node_modules

_STOCK = "stock PyScript"
_MOVES_PER_VISIT = 30
# The browser has work of its own: it opens a tab before a visit, and stores compiled code some
# seconds after the page has stopped compiling.
_BEFORE_MS, _AFTER_MS = 500, 4000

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
{
  const frameEnd = () => new Promise((done) =>
    requestAnimationFrame(() => setTimeout(() => done(performance.now()))));
  // The end of the first frame that has the whole document in it.
  window.painted = new Promise((done) => document.addEventListener("readystatechange", done))
    .then(frameEnd);
  // A lit card is tapped as soon as it shows. If it stays where it is, moves wait for Python.
  window.moved = painted.then(() => {
    const card = document.querySelector("[data-mark=movable]"), pile = card?.parentElement;
    for (const kind of ["pointerdown", "pointerup"]) {
      card?.dispatchEvent(new PointerEvent(kind, { bubbles: true, isPrimary: true }));
    }
    return card?.parentElement === pile ? ready : frameEnd();
  });
}
"""
_TIMES = """async () => [
  await ready,
  Math.max(await painted, ...performance.getEntriesByType("paint").map((each) => each.startTime)),
  await moved,
]"""


def _stock_site() -> dict[str, bytes]:
    modules = node_modules()
    paths = [*(modules / "pyodide").iterdir(), *(modules / "@pyscript/core/dist").iterdir()]
    files = {path.name: path.read_bytes() for path in paths if path.suffix != ".map"}
    return files | {"index.html": _HELLO}


def _play_a_little(page: Page) -> None:
    """Chromium stores compiled WebAssembly only once enough of it has been run."""
    for button in (
        "[data-command=hint]",
        "#notice-actions button",
        "[data-command=undo]",
    ) * _MOVES_PER_VISIT:
        page.wait_for_timeout(20)
        page.evaluate("(button) => document.querySelector(button)?.click()", button)


def _visit(phone: BrowserContext, url: str, *, slow: bool, stays: bool = False) -> list[float]:
    """Milliseconds until Python is ready, until the cards show, and until one has moved."""
    page = phone.new_page()
    page.add_init_script(_STOPWATCH)
    page.wait_for_timeout(_BEFORE_MS)
    with throttled(page) if slow else nullcontext():
        page.goto(url, wait_until="commit")
        times: list[float] = page.evaluate(_TIMES)
    if stays:
        if page.query_selector("#toolbar"):
            page.wait_for_selector("html[data-offline=ready]")
            _play_a_little(page)
        page.wait_for_timeout(_AFTER_MS)
    page.close()
    return times


def _visits(
    playwright: Playwright, server: PagesServer, later: int
) -> list[tuple[str, str, float]]:
    """One player's visits, as figures with their names and units."""
    server.sent.clear()
    with new_phone(playwright) as phone:
        ready, painted, moved = _visit(phone, server.url, slow=True, stays=True)
        sent = [each for each in server.sent if each.size]
        once = {each.name: each.size for each in sent}
        total = sum(each.size for each in sent)
        figures = [
            ("Sent before the cards show", "kB", once["index.html"] / 1000),
            ("Sent on a first visit", "kB", total / 1000),
            ("Of that, sent twice", "kB", (total - sum(once.values())) / 1000),
            ("Cards show, first visit, throttled", "ms", painted),
            ("Cards move, first visit, throttled", "ms", moved),
            ("Ready, first visit, throttled", "ms", ready),
            ("Ready, second visit", "ms", _visit(phone, server.url, slow=False, stays=True)[0]),
        ]
        for name, slow in (
            ("Ready, later visit", False),
            ("Ready, later visit, throttled", True),
        ) * later:
            figures.append((name, "ms", _visit(phone, server.url, slow=slow)[0]))
    return figures


def measure(run: Run) -> Figures:
    samples: dict[tuple[str, str], dict[str, list[float]]]
    samples = defaultdict(lambda: {name: [] for name in run.sites})
    for number in run.rounds("visitors", 2):
        for name in run.in_turn(number):
            for label, unit, value in _visits(run.playwright, run.sites[name], run.count(2)):
                samples[label, unit][name].append(value)
    for (label, unit), by_site in samples.items():
        if label.startswith("Cards") and _STOCK in by_site:  # it has none, and only runs Python
            by_site[_STOCK] = samples["Ready, first visit, throttled", "ms"][_STOCK]
        yield label, ratios(by_site, unit)
    whole = sum(len(encoded(*file)[0]) for file in run.sites[OURS].files.items())
    yield "Whole site, gzipped", f"{whole / 1000:,.0f} kB"


def measure_beside_stock(run: Run) -> Figures:
    """A "hello" page on the same versions of PyScript and Pyodide."""
    with PagesServer(_stock_site()) as stock:
        yield from measure(run._replace(sites={OURS: run.sites[OURS], _STOCK: stock}))

"""First and return visits, beside another release or a stock PyScript page."""

from collections import defaultdict
from contextlib import nullcontext
from typing import NamedTuple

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
  // A top card that can go home or be built in Trefoil. No card is lit on a return visit.
  const movable = () => {
    const tops = (pile) => [...document.querySelectorAll(`.${pile} > .card:last-child`)];
    const rank = ({ dataset }) => "A23456789TJQK".indexOf(dataset.card[0]);
    const has = (pile, card, step) => tops(pile).some((top) =>
      top.dataset.card[1] === card.dataset.card[1] && rank(top) === rank(card) + step);
    return document.querySelector("[data-mark=movable]")
      ?? tops("fan").find((card) => has("foundation", card, -1) || has("fan", card, 1));
  };
  // It is tapped as soon as it shows. If it stays where it is, its move waits for Python.
  window.moved = painted.then(() => {
    const card = movable(), pile = card?.parentElement;
    if (!card && document.querySelector(".card")) throw new Error("No card can move");
    for (const kind of ["pointerdown", "pointerup"]) {
      card?.dispatchEvent(new PointerEvent(kind, { bubbles: true, isPrimary: true }));
    }
    return card?.parentElement === pile ? ready.then(frameEnd) : frameEnd();
  });
}
"""
# A page with no cards has shown nothing until Python has run.
_TIMES = """async () => [
  await ready,
  document.querySelector(".card")
    ? Math.max(await painted, ...performance.getEntriesByType("paint").map((e) => e.startTime))
    : await ready,
  await moved,
]"""
_ASKED_FOR_BEFORE = """(time) => performance.getEntriesByType("resource")
  .filter((each) => each.startTime < time).map((each) => each.name.split("?")[0])"""
_UNDO = """() => {
  document.querySelector("[data-command=undo]").click();
  return new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
}"""
_HAS_STORED_ANSWERS = """() => JSON.parse(localStorage["trefoil:table"]).rows !== null"""


class _Visit(NamedTuple):
    """Milliseconds until Python is ready, until the cards show, and until one has moved."""

    ready: float
    painted: float
    moved: float
    needed: set[str]  # the files that were asked for before it was ready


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


def _visit(phone: BrowserContext, url: str, *, slow: bool, stays: bool = False) -> _Visit:
    page = phone.new_page()
    page.add_init_script(_STOPWATCH)
    page.wait_for_timeout(_BEFORE_MS)
    with throttled(page) if slow else nullcontext():
        page.goto(url, wait_until="commit")
        ready, painted, moved = page.evaluate(_TIMES)
    if page.query_selector("#toolbar"):
        if stays:
            page.wait_for_selector("html[data-offline=ready]")
            _play_a_little(page)
        page.evaluate(_UNDO)  # so that the next visit has a move to make
        page.wait_for_function(_HAS_STORED_ANSWERS)
    if stays:
        page.wait_for_timeout(_AFTER_MS)
    needed = {each.removeprefix(url) for each in page.evaluate(_ASKED_FOR_BEFORE, ready)}
    page.close()
    return _Visit(ready, painted, moved, needed | {"index.html"})


def _visits(
    playwright: Playwright, server: PagesServer, later: int
) -> list[tuple[str, str, float]]:
    """One player's visits, as figures with their names and units."""
    server.sent.clear()
    with new_phone(playwright) as phone:
        ready, painted, moved, needed = _visit(phone, server.url, slow=True, stays=True)
        sent = [each for each in server.sent if each.size]
        once = {each.name: each.size for each in sent}
        total = sum(each.size for each in sent)
        early = sum(size for name, size in once.items() if name in needed)
        figures = [
            ("Sent before the cards show", "kB", once["index.html"] / 1000),
            ("Sent before the game is ready", "kB", early / 1000),
            ("Sent on a first visit", "kB", total / 1000),
            ("Of that, sent twice", "kB", (total - sum(once.values())) / 1000),
            ("Cards show, first visit, throttled", "ms", painted),
            ("Cards move, first visit, throttled", "ms", moved),
            ("Ready, first visit, throttled", "ms", ready),
            ("Ready, second visit", "ms", _visit(phone, server.url, slow=False, stays=True).ready),
        ]
        for _ in range(later):
            quick, slow = (_visit(phone, server.url, slow=slow) for slow in (False, True))
            figures += [
                ("Ready, later visit", "ms", quick.ready),
                ("Ready, later visit, throttled", "ms", slow.ready),
                ("Return visit, throttled: cards readable", "ms", slow.painted),
                ("Return visit, throttled: first move plays", "ms", slow.moved),
                ("Of that, after the cards are readable", "ms", slow.moved - slow.painted),
            ]
    return figures


def measure(run: Run) -> Figures:
    samples: dict[tuple[str, str], dict[str, list[float]]]
    samples = defaultdict(lambda: {name: [] for name in run.sites})
    for number in run.rounds("visitors", 2):
        for name in run.in_turn(number):
            for label, unit, value in _visits(run.playwright, run.sites[name], run.count(2)):
                samples[label, unit][name].append(value)
    for (label, unit), by_site in samples.items():
        yield label, ratios(by_site, unit)
    whole = sum(len(encoded(*file)[0]) for file in run.sites[OURS].files.items())
    yield "Whole site, gzipped", f"{whole / 1000:,.0f} kB"


def measure_beside_stock(run: Run) -> Figures:
    """A "hello" page on the same versions of PyScript and Pyodide."""
    with PagesServer(_stock_site()) as stock:
        yield from measure(run._replace(sites={OURS: run.sites[OURS], _STOCK: stock}))

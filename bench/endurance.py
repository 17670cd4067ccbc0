"""Whether a long evening's play leaves anything behind."""

from statistics import median

from playwright.sync_api import Page

from bench.phone import new_page, set_level
from bench.run import OURS, Figures, Run
from scripts.pages_server import PagesServer

DEALS, MOVES_A_DEAL = 100, 50
WARM_UP_DEALS = 15

_PROBE = """
import gc, json, js, pyodide_js
from pyodide.ffi import create_proxy
wasm = pyodide_js._module
wasm.enable_pyproxy_allocation_tracing()
def probe():
    gc.collect()
    return json.dumps({
        "Python objects made since start-up": len(gc.get_objects()),
        "Proxies of Python objects": wasm.pyproxy_alloc_map.size,
        "Proxies of JavaScript objects": wasm._hiwire_num_refs(),
        "WebAssembly memory, kB": wasm.HEAP8.length // 1000,
    })
js.probe = create_proxy(probe)
"""
# Follows hints, and undoes an ending so that every deal gets all its moves.
_PLAY_A_DEAL = """async (moves) => {
  const costs = [];
  await bench.newDeal();
  while (costs.length < moves) {
    if (bench.hooks().outcome !== "playing") bench.press("undo");
    await bench.hint();
    costs.push(await bench.timed(bench.playHint));
    await (costs.length % 10 ? bench.nextTask() : bench.frameEnd());
  }
  return costs;
}"""


def _census(page: Page) -> dict[str, int]:
    """Taken on the same fresh deal each time, so that like is compared with like."""
    # A win's dialog, which waits for the last card, would take the menu's place.
    page.evaluate("bench.stillness().then(bench.frameEnd).then(() => bench.press('open'))")
    for name in ("Change game", "Go to deal"):
        page.get_by_role("button", name=name).dispatch_event("click")
    page.fill("dialog[open] input", "1")
    page.keyboard.press("Enter")
    page.evaluate("bench.agreeToLeave()")
    page.wait_for_selector("html[data-deal='1']")
    page.wait_for_timeout(2000)
    devtools = page.context.new_cdp_session(page)
    for _ in range(3):
        census: dict[str, int] = page.evaluate("JSON.parse(probe())")
        devtools.send("HeapProfiler.collectGarbage")
    nodes = devtools.send("Memory.getDOMCounters")
    return census | {
        "JavaScript heap, kB": int(devtools.send("Runtime.getHeapUsage")["usedSize"]) // 1000,
        "Nodes": nodes["nodes"],
        "Listeners": nodes["jsEventListeners"],
    }


def measure(run: Run) -> Figures:
    files = run.sites[OURS].files
    probing = f"await start(); exec({_PROBE!r}, {{}})".encode()
    index = files["index.html"].replace(b"await start()", probing)
    with PagesServer(files | {"index.html": index}) as server, new_page(run.playwright) as page:
        page.add_init_script("delete Navigator.prototype.serviceWorker")
        set_level(page, server.url, "winnable")
        page.goto(server.url)
        page.wait_for_function("() => window.probe")
        for _ in run.rounds("warming up", WARM_UP_DEALS):
            page.evaluate(_PLAY_A_DEAL, MOVES_A_DEAL)
        before = _census(page)
        deals = run.rounds("deals", DEALS)
        costs = [cost for _ in deals for cost in page.evaluate(_PLAY_A_DEAL, MOVES_A_DEAL)]
        after = _census(page)
    for name in before:
        yield name, f"{before[name]:,}; after {len(costs):,} moves, {after[name]:,}"
    tenth = len(costs) // 10
    first, last = median(costs[:tenth]), median(costs[-tenth:])
    yield "A move's cost, last tenth against first", f"{last / first:.2f} ({last:.1f} ms)"

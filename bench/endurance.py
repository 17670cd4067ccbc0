"""Whether a long evening's play leaves anything behind."""

from statistics import median

from playwright.sync_api import Page, Playwright

from bench.phone import Figures, new_phone
from scripts.pages_server import PagesServer

DEALS, MOVES_A_DEAL = 100, 50
# The statistics' list of recent deals is full by then.
WARM_UP_DEALS = 25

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
# Follows hints, and undoes a win so that every deal gets all its moves.
_PLAY_A_DEAL = """async (moves) => {
  const press = (selector) => document.querySelector(selector)?.click();
  const until = async (test) => { while (!test()) await new Promise(requestAnimationFrame); };
  const root = document.documentElement, deal = root.dataset.deal, costs = [];
  press("#toolbar [data-command=new-deal]");
  press("dialog[open] [data-command=leave]");
  await until(() => root.dataset.deal !== deal);
  while (costs.length < moves) {
    if (root.dataset.outcome === "won") press("#toolbar [data-command=undo]");
    press("#toolbar [data-command=hint]");
    await until(() => !document.getElementById("notice-text").textContent.startsWith("Looking"));
    const start = performance.now();
    press("#toolbar [data-command=hint]");
    costs.push(performance.now() - start);
    await new Promise(requestAnimationFrame);
  }
  return costs;
}"""


def _census(page: Page) -> dict[str, int]:
    """Taken on the same fresh deal each time, so that like is compared with like."""
    page.evaluate("""() => {
      document.getElementById("goto-number").value = 1;
      document.getElementById("goto-form").requestSubmit();
      document.querySelector("dialog[open] [data-command=leave]")?.click();
    }""")
    page.wait_for_timeout(3000)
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


def measure(playwright: Playwright, server: PagesServer) -> Figures:
    index = server.files["index.html"].replace(b"await start()", b"await start()" + _PROBE.encode())
    server.files = server.files | {"index.html": index}
    with new_phone(playwright) as phone:
        page = phone.new_page()
        page.add_init_script("delete Navigator.prototype.serviceWorker")
        page.goto(server.url)
        page.wait_for_function("() => window.probe")
        for _ in range(WARM_UP_DEALS):
            page.evaluate(_PLAY_A_DEAL, MOVES_A_DEAL)
        before = _census(page)
        costs = [cost for _ in range(DEALS) for cost in page.evaluate(_PLAY_A_DEAL, MOVES_A_DEAL)]
        after = _census(page)
    for name in before:
        yield f"{name}, before and after {len(costs):,} moves", f"{before[name]:,}, {after[name]:,}"
    first, last = median(costs[:500]), median(costs[-500:])
    yield "A move's cost, last 500 against first 500", f"{last / first:.2f} ({last:.1f} ms)"

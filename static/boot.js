// Starts PyScript, shows how much of it has arrived, and says so if it cannot start.
(async () => {
  const PACKED = ".packed";
  const SLOW_MS = 30000; // a stalled download reports no error, so offer to try again
  const root = document.documentElement;
  const { runtime, downloads } = document.currentScript.dataset;
  const { modules, sizes } = JSON.parse(downloads);
  const absolute = (path) => new URL(path, location.href).href;

  async function fail(message) {
    if (root.dataset.state !== "loading") return;
    if (typeof message === "string") document.getElementById("failure").textContent = message;
    root.dataset.state = "failed";
    // If this release is at fault, trying again should bring the next.
    const registration = await navigator.serviceWorker?.getRegistration().catch(() => null);
    registration?.waiting?.postMessage("activate");
  }

  if (typeof WebAssembly !== "object") {
    return fail("Trefoil needs WebAssembly, which this browser lacks or has turned off.");
  }
  if (!CSS.supports("width", "1cqw") || !window.DecompressionStream) {
    return fail("This browser is too old for Trefoil. Please update it.");
  }

  const slow = setTimeout(() => root.toggleAttribute("data-slow", true), SLOW_MS);
  addEventListener("py:done", () => clearTimeout(slow), true);
  const progress = document.getElementById("progress");
  progress.max = Object.values(sizes).reduce((sum, size) => sum + size);

  async function count(response) {
    const reader = response.body.getReader();
    let received = 0;
    for (let part; !(part = await reader.read()).done; ) {
      received += part.value.length;
      // Repainting for every packet would slow the start on a phone.
      if (received > progress.max / 50) [progress.value, received] = [progress.value + received, 0];
    }
    progress.value += received;
  }

  async function download(url) {
    const response = await networkFetch(url);
    if (!response.ok) throw new Error(`${url}: status ${response.status}`);
    count(response.clone()).catch(fail);
    if (url.endsWith(PACKED)) return new Response(response.body.pipeThrough(new DecompressionStream("gzip")));
    // Not every host knows this type, and WebAssembly insists on it.
    if (!url.endsWith(".wasm") || response.headers.get("Content-Type") === "application/wasm") {
      return response;
    }
    return new Response(response.body, { headers: { "Content-Type": "application/wasm" } });
  }

  // PyScript would ask for these one after another. They start together here, and are handed
  // over when it asks. A preload link would make WebKit download them twice.
  for (const href of modules) {
    document.head.append(Object.assign(document.createElement("link"), { rel: "modulepreload", href }));
  }
  const networkFetch = fetch.bind(window);
  const started = new Map(
    Object.keys(sizes).map((name) => [absolute(name.replace(PACKED, "")), download(absolute(name))]),
  );
  for (const response of started.values()) response.catch(fail);
  window.fetch = (resource, options) => {
    const url = absolute(resource.url ?? resource);
    const response = started.get(url);
    started.delete(url);
    return response ?? networkFetch(resource, options);
  };

  // Pyodide only logs this failure, then waits for ever.
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...args) =>
    instantiate(...args).catch((error) => {
      fail(error instanceof TypeError ? null : "This browser could not run the game's WebAssembly.");
      throw error;
    });
  addEventListener("unhandledrejection", fail);
  addEventListener("py:done", () => fail("The game could not start."), true);

  try {
    const { hooks } = await import(absolute(`${runtime}/core.js`));
    // This hook is for workers, which we do not use, and it would need 'unsafe-eval'.
    hooks.worker.onBeforeRunAsync.clear();
  } catch (error) {
    fail();
  }
})();

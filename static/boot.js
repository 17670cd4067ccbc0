// Starts PyScript, shows how much of it has arrived, and says so if it cannot start.
// It runs while the page is still being read, so that the downloads begin early.
(async () => {
  const PACKED = ".packed";
  const SLOW_MS = 30000; // a stalled download reports no error, so offer to try again
  const root = document.documentElement;
  const { runtime, downloads } = document.currentScript.dataset;
  const { modules, sizes } = JSON.parse(downloads);
  const absolute = (path) => new URL(path, location.href).href;
  const parsed = new Promise((done) => {
    if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", done);
    else done();
  });

  async function fail(message) {
    await parsed;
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

  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let received = 0;

  async function count(response) {
    const reader = response.body.getReader();
    await parsed;
    const progress = document.getElementById("progress");
    for (let part; !(part = await reader.read()).done; ) {
      received += part.value.length;
      // Repainting for every packet would slow the start on a phone.
      const share = Math.floor((received / total) * 25) / 25;
      if (share !== progress.value) progress.value = share;
    }
  }

  const networkFetch = fetch.bind(window);

  async function download(name) {
    const response = await networkFetch(name, { priority: "low" });
    if (!response.ok) throw new Error(`${name}: status ${response.status}`);
    count(response.clone()).catch(fail);
    if (!name.endsWith(PACKED)) return response;
    const unpacked = new Response(response.body.pipeThrough(new DecompressionStream("gzip")));
    return new Response(await unpacked.arrayBuffer());
  }

  // PyScript would ask for these one after another. They start together here, and are handed
  // over when it asks. A preload link would make WebKit download them twice.
  for (const href of modules) {
    document.head.append(Object.assign(document.createElement("link"), { rel: "modulepreload", href }));
  }
  const started = new Map(
    Object.keys(sizes).map((name) => [absolute(name.replace(PACKED, "")), download(name)]),
  );
  for (const response of started.values()) response.catch(fail);
  window.fetch = (resource, options) => {
    const url = absolute(resource.url ?? resource);
    const response = started.get(url);
    started.delete(url);
    return response ?? networkFetch(resource, options);
  };

  // Python compiles while PyScript loads. Not every host knows the type that streaming insists on.
  const python = started.get(absolute(`${runtime}/pyodide.asm.wasm`)).then(async (response) =>
    response.headers.get("Content-Type") === "application/wasm"
      ? WebAssembly.compileStreaming(response)
      : WebAssembly.compile(await response.arrayBuffer()));
  const cannotRun = (error) => {
    const unsupported = error instanceof WebAssembly.CompileError || error instanceof RangeError;
    fail(unsupported ? "This browser could not run the game's WebAssembly." : null);
    throw error;
  };
  python.catch(cannotRun);
  // Pyodide would only log a failure here, then wait for ever.
  WebAssembly.instantiateStreaming = async (response, imports) => {
    const module = await python;
    return { module, instance: await WebAssembly.instantiate(module, imports).catch(cannotRun) };
  };

  const slow = setTimeout(() => root.toggleAttribute("data-slow", true), SLOW_MS);
  addEventListener("unhandledrejection", fail);
  addEventListener("py:done", () => {
    clearTimeout(slow);
    fail("The game could not start.");
  }, true);

  try {
    await parsed;
    const { hooks } = await import(absolute(`${runtime}/core.js`));
    // This hook is for workers, which we do not use, and it would need 'unsafe-eval'.
    hooks.worker.onBeforeRunAsync.clear();
    // The game's archive replaces the working folder, where PyScript writes its own source: the
    // standard library's archive has that compiled already.
    hooks.main.onReady.add(({ run }) => run("import sys; sys.path[0] = 'app.zip'"));
  } catch (error) {
    fail();
  }
})();

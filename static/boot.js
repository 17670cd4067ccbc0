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

  async function fail(cause) {
    await parsed;
    if (root.dataset.state !== "loading") return;
    const key = `page.failed.${typeof cause === "string" ? cause : "download"}`;
    document.getElementById("failure").append(document.querySelector(`[data-text="${key}"]`));
    root.dataset.state = "failed";
    // If this release is at fault, trying again should bring the next.
    const registration = await navigator.serviceWorker?.getRegistration().catch(() => null);
    registration?.waiting?.postMessage("activate");
  }

  if (typeof WebAssembly !== "object") {
    return fail("no-webassembly");
  }
  if (!CSS.supports("width", "1cqw") || !window.DecompressionStream) {
    return fail("old-browser");
  }

  const wasm = `${runtime}/pyodide.asm.wasm`;
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let received = 0;
  // Then the files are on the device already, and reading each twice would only cost time.
  const isInstalled = Boolean(navigator.serviceWorker?.controller);

  // The archives wait for most of the WebAssembly, which is then set up while they arrive.
  let startArchives;
  const turnOfArchives = isInstalled || new Promise((start) => (startArchives = start));

  function progressBy(bytes) {
    received += bytes;
    if (received > 0.9 * sizes[wasm]) startArchives?.();
    const progress = document.getElementById("progress");
    // Repainting for every packet would slow the start on a phone.
    const share = Math.floor((received / total) * 25) / 25;
    if (progress && share !== progress.value) progress.value = share;
  }
  parsed.then(() => progressBy(0));

  async function count(response) {
    const reader = response.body.getReader();
    for (let part; !(part = await reader.read()).done; ) progressBy(part.value.length);
  }

  const networkFetch = fetch.bind(window);

  async function download(name) {
    if (name.endsWith(PACKED)) await turnOfArchives;
    const response = await networkFetch(name, { priority: "low" });
    if (!response.ok) throw new Error(`${name}: status ${response.status}`);
    if (isInstalled) progressBy(sizes[name]);
    else count(response.clone()).catch(fail);
    if (!name.endsWith(PACKED)) return response;
    const unpacked = new Response(response.body.pipeThrough(new DecompressionStream("gzip")));
    return new Response(await unpacked.arrayBuffer());
  }

  // PyScript would ask for these one after another. They are started here, and handed over when it
  // asks. A preload link would make WebKit download them twice.
  const started = new Map(
    Object.keys(sizes).map((name) => [absolute(name.replace(PACKED, "")), download(name)]),
  );
  for (const response of started.values()) response.catch(fail);
  for (const href of modules) {
    document.head.append(Object.assign(document.createElement("link"), { rel: "modulepreload", href }));
  }
  window.fetch = (resource, options) => {
    const url = absolute(resource.url ?? resource);
    const response = started.get(url);
    started.delete(url);
    return response ?? networkFetch(resource, options);
  };

  // Without this, Pyodide runs on stacks of its own, which the game has no use for and WebKit
  // lacks. Chromium's garbage collector has crashed while scanning a stack with them on.
  delete WebAssembly.Suspending;

  // Python compiles while PyScript loads. Not every host knows the type that streaming insists on.
  const python = started.get(absolute(wasm)).then(async (response) =>
    response.headers.get("Content-Type") === "application/wasm"
      ? WebAssembly.compileStreaming(response)
      : WebAssembly.compile(await response.arrayBuffer()));
  const cannotRun = (error) => {
    const unsupported = error instanceof WebAssembly.CompileError || error instanceof RangeError;
    fail(unsupported ? "webassembly" : null);
    throw error;
  };
  python.catch(cannotRun);
  // Pyodide would only log a failure here, then wait for ever.
  WebAssembly.instantiateStreaming = async (response, imports) => {
    const module = await python;
    return { module, instance: await WebAssembly.instantiate(module, imports).catch(cannotRun) };
  };

  // Only Chromium has userAgentData. It keeps compiled code with the response that it came from,
  // and later visits get theirs from the service worker. This shows it that the two are the same.
  if (navigator.userAgentData && !isInstalled) {
    const introduce = () => WebAssembly.compileStreaming(networkFetch(wasm)).catch(() => {});
    navigator.serviceWorker?.addEventListener("controllerchange", introduce, { once: true });
  }

  const slow = setTimeout(() => root.toggleAttribute("data-slow", true), SLOW_MS);
  addEventListener("unhandledrejection", fail);
  addEventListener("py:done", () => {
    clearTimeout(slow);
    fail("game");
  }, true);

  try {
    await parsed;
    trefoil.catalogue.catch(fail);
    const { hooks } = await import(absolute(`${runtime}/core.js`));
    // This hook is for workers, which we do not use, and it would need 'unsafe-eval'.
    hooks.worker.onBeforeRunAsync.clear();
    // PyScript would first write out its own Python, as source. The library's archive has that
    // compiled already.
    hooks.main.onReady.add((wrap) => {
      wrap.runAsync = (code) => wrap.interpreter.runPythonAsync(code).catch(wrap.io.stderr);
    });
  } catch (error) {
    fail();
  }
})();

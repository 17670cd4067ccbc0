// The shortcuts that are taken in the browser. boot.js calls this before it starts PyScript, and
// calls what it returns with PyScript's hooks.
trefoil.takeShortcuts = ({ runtime, modules, sizes, wasmHash }, fail) => {
  const PACKED = ".packed";
  const wasm = `${runtime}/pyodide.asm.wasm`;
  const absolute = (path) => new URL(path, location.href).href;
  const networkFetch = fetch.bind(window);
  // Then the files are on the device already, and reading each twice would only cost time.
  const isInstalled = Boolean(navigator.serviceWorker?.controller);

  // The archives wait for most of the WebAssembly, which is then set up while they arrive.
  let startArchives;
  const turnOfArchives = isInstalled || new Promise((start) => (startArchives = start));

  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let received = 0;
  function progressBy(bytes) {
    received += bytes;
    if (received > 0.9 * sizes[wasm]) startArchives?.();
    const progress = document.getElementById("progress");
    // Repainting for every packet would slow the start on a phone.
    const share = Math.floor((received / total) * 25) / 25;
    if (progress && share !== progress.value) progress.value = share;
  }
  document.addEventListener("DOMContentLoaded", () => progressBy(0));

  async function count(response) {
    const reader = response.body.getReader();
    for (let part; !(part = await reader.read()).done; ) progressBy(part.value.length);
  }

  // After "Try again", the browser's cache may hold the damaged file that was the trouble.
  const cache = document.referrer === location.href ? "no-cache" : "default";

  async function download(name) {
    if (name.endsWith(PACKED)) await turnOfArchives;
    const response = await networkFetch(name, { cache, priority: "low" });
    if (!response.ok) throw new Error(`${name}: status ${response.status}`);
    if (isInstalled) progressBy(sizes[name]);
    else count(response.clone()).catch(fail);
    if (!name.endsWith(PACKED)) return response;
    const unpacked = new Response(response.body.pipeThrough(new DecompressionStream("gzip")));
    return new Response(await unpacked.arrayBuffer());
  }

  // PyScript would ask for these one after another. They are started here, and handed over when it
  // asks. A preload link would make WebKit download them twice.
  function downloadAtOnce() {
    const started = new Map(
      Object.keys(sizes).map((name) => [absolute(name.replace(PACKED, "")), download(name)]),
    );
    for (const response of started.values()) response.catch(fail);
    for (const href of modules) {
      const link = Object.assign(document.createElement("link"), { rel: "modulepreload", href });
      document.head.append(link);
    }
    window.fetch = (resource, options) => {
      const url = absolute(resource.url ?? resource);
      const response = started.get(url);
      started.delete(url);
      return response ?? networkFetch(resource, options);
    };
    return started.get(absolute(wasm));
  }

  // The browser is blamed only if the file that it could not run is whole.
  function cannotRun(error) {
    if (error instanceof WebAssembly.CompileError || error instanceof RangeError) {
      networkFetch(wasm, { integrity: wasmHash }).then(() => fail("webassembly"), fail);
    } else fail();
    return new Promise(() => {});
  }

  // Python compiles while PyScript loads. Pyodide would also only log a failure here, then wait for
  // ever, and would fail on a host that does not know the type that streaming insists on.
  function compileEarly(download) {
    const compiled = download
      .then(async (response) =>
        response.headers.get("Content-Type") === "application/wasm"
          ? WebAssembly.compileStreaming(response)
          : WebAssembly.compile(await response.arrayBuffer()))
      .catch(cannotRun);
    WebAssembly.instantiateStreaming = async (response, imports) => {
      const module = await compiled;
      return { module, instance: await WebAssembly.instantiate(module, imports).catch(cannotRun) };
    };
  }

  // Only Chromium has userAgentData. It keeps compiled code with the response that it came from,
  // and later visits get theirs from the service worker. This shows it that the two are the same.
  function keepCompiledCode() {
    if (!navigator.userAgentData || isInstalled) return;
    const introduce = () => WebAssembly.compileStreaming(networkFetch(wasm)).catch(() => {});
    navigator.serviceWorker?.addEventListener("controllerchange", introduce, { once: true });
  }

  // PyScript would first write out its own Python, as source. The library's archive has that
  // compiled already.
  function skipPyScriptsSources(wrap) {
    wrap.runAsync = (code) => wrap.interpreter.runPythonAsync(code).catch(wrap.io.stderr);
  }

  compileEarly(downloadAtOnce());
  keepCompiledCode();
  // Without this, Pyodide runs on stacks of its own, which the game has no use for and WebKit
  // lacks. Chromium's garbage collector has crashed while scanning a stack with them on.
  delete WebAssembly.Suspending;

  return (hooks) => {
    hooks.main.onReady.add(skipPyScriptsSources);
    // This hook is for workers, which we do not use, and it would need 'unsafe-eval'.
    hooks.worker.onBeforeRunAsync.clear();
  };
};

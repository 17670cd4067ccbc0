// Starts PyScript, and says so if it cannot start. It runs while the page is still being read, so
// that the downloads begin early.
(async () => {
  const SLOW_MS = 30000; // a stalled download reports no error, so offer to try again
  const root = document.documentElement;
  const downloads = JSON.parse(document.currentScript.dataset.downloads);
  const parsed = new Promise((done) => document.addEventListener("DOMContentLoaded", done));
  const slow = setTimeout(() => root.toggleAttribute("data-slow", true), SLOW_MS);

  // A cause is the end of a key in the catalogue. Any error counts as a failed download.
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

  if (typeof WebAssembly !== "object") return fail("no-webassembly");
  if (!CSS.supports("width", "1cqw") || !window.DecompressionStream) return fail("old-browser");

  trefoil.catalogue.catch(fail);
  // An extension's promises are rejected here too, and are no concern of ours.
  addEventListener("unhandledrejection", ({ reason }) => {
    if (`${reason?.message} ${reason?.stack}`.includes(downloads.runtime)) fail();
  });
  addEventListener("py:done", () => {
    clearTimeout(slow);
    fail("game");
  }, true);

  try {
    // With nothing to download, starting at once would only hold up the first paint.
    if (navigator.serviceWorker?.controller && !document.hidden) {
      await new Promise((done) => {
        requestAnimationFrame(() => setTimeout(done));
        document.addEventListener("visibilitychange", done); // a hidden page gets no frame
      });
    }
    const adjust = trefoil.takeShortcuts?.(downloads, fail); // a plain build has none
    await parsed;
    const { config, hooks } = await import(new URL(`${downloads.runtime}/core.js`, location.href));
    adjust?.(hooks);
    // A module that is cut short is rejected with an error that names no file.
    for (const name of downloads.modules.filter((name) => /\/(pyodide|toml)[^/]*$/.test(name))) {
      import(new URL(name, location.href)).catch(fail);
    }
    // When PyScript cannot fetch or read its configuration, it stops without a word.
    if (!config.py?.files) fail();
  } catch (error) {
    fail();
  }
})();

// Runs in_pyodide.py under Node: the job comes on standard input, and its answer goes to a file.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

const [cache, result] = process.argv.slice(2);
const load = (path) => import(pathToFileURL(join(cache, "node_modules", path)));
const beside = (name) => readFileSync(new URL(name, import.meta.url), "utf8");

try {
  const { pyscript } = (await load("@pyscript/core/src/stdlib/pyscript.js")).default;
  const pyodide = await (await load("pyodide/pyodide.mjs")).loadPyodide({
    env: { PYTHONNODEBUGRANGES: "1" }, // a traceback needs lines, but no columns
    fsInit(files, { sitePackages }) {
      files.writeFile(`${sitePackages}/sitecustomize.py`, beside("sitecustomize.py"));
      files.mkdir(`${sitePackages}/pyscript`);
      for (const [name, source] of Object.entries(pyscript)) {
        files.writeFile(`${sitePackages}/pyscript/${name}`, source);
      }
    },
  });
  // Just enough of a page for PyScript's Python to be imported.
  globalThis.document = {};
  pyodide.registerJsModule("polyscript", { config: {}, js_modules: {}, lazy_py_modules: {} });
  pyodide.registerJsModule("_pyscript", { PyWorker: {}, js_import: {} });

  const globals = pyodide.toPy({ __name__: "in_pyodide" });
  pyodide.runPython(beside("in_pyodide.py"), { globals });
  writeFileSync(result, globals.get("run")(await text(process.stdin)));
} catch (error) {
  console.error(String(error.message).trim());
  process.exit(1);
}

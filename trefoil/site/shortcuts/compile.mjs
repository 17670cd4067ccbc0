// Runs compile.py in Pyodide.
import { readFileSync } from "node:fs";
import { inPackages, load, step } from "../steps/step.mjs";

await step(async (request) => {
  const { pyscript } = (await load("@pyscript/core/src/stdlib/pyscript.js")).default;
  const pyodide = await (await load("pyodide/pyodide.mjs")).loadPyodide({
    indexURL: inPackages("pyodide"), // else it is guessed from a stack trace, and brackets mislead it
    env: { PYTHONNODEBUGRANGES: "1" }, // a traceback needs lines, but no columns
    stdout: console.error,
    fsInit(files, { sitePackages }) {
      files.writeFile(`${sitePackages}/sitecustomize.py`, JSON.parse(request).sitecustomize);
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

  const globals = pyodide.toPy({ __name__: "compile" });
  pyodide.runPython(readFileSync(new URL("compile.py", import.meta.url), "utf8"), { globals });
  return JSON.parse(globals.get("run")(String(request)));
});

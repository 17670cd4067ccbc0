// Runs in_pyodide.py under Node: the job comes on standard input, and a zip file goes out.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

const [cache, result] = process.argv.slice(2);
const load = (path) => import(pathToFileURL(join(cache, "node_modules", path)));

try {
  const job = JSON.parse(await text(process.stdin));
  job.pyscript = (await load("@pyscript/core/src/stdlib/pyscript.js")).default.pyscript;
  const pyodide = await (await load("pyodide/pyodide.mjs")).loadPyodide();
  const globals = pyodide.toPy({ __name__: "in_pyodide" });
  pyodide.runPython(readFileSync(new URL("in_pyodide.py", import.meta.url), "utf8"), { globals });
  globals.get("run")(JSON.stringify(job), "/tmp/result.zip");
  writeFileSync(result, pyodide.FS.readFile("/tmp/result.zip"));
} catch (error) {
  console.error(String(error.message).trim());
  process.exit(1);
}

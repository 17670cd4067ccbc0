// What the steps share: a request on standard input, and an answer in JSON on standard output.
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

export const inPackages = (path) => join(process.argv[2], path);

export const load = (path) =>
  import(pathToFileURL(inPackages(path))).catch((error) => {
    throw new Error(`Delete ${process.argv[2]} to fetch it again (${error.code ?? error.name}).`);
  });

export async function step(answer) {
  try {
    if (parseInt(process.versions.node) < 20) throw new Error("It needs Node.js 20 or newer.");
    process.stdout.write(JSON.stringify(await answer(await buffer(process.stdin))));
  } catch (error) {
    console.error(String(error.message).trim());
    process.exit(1);
  }
}

// Minifies each file of {name: text}, and keeps its syntax within the browsers that run Pyodide.
import { load, step } from "./step.mjs";

// Scripts go further back, since they must be able to tell an old browser that it is too old.
const TARGETS = { css: ["safari16.4", "chrome112", "firefox113"], js: ["safari16.4", "es2020"] };

await step(async (request) => {
  const { transform } = await load("esbuild/lib/main.js");
  const files = {};
  for (const [sourcefile, text] of Object.entries(JSON.parse(request))) {
    const loader = sourcefile.split(".").pop();
    const options = { sourcefile, loader, target: TARGETS[loader], minify: true, charset: "utf8" };
    // To esbuild, CSS that it cannot read is worth only a warning.
    const logOverride = { "css-syntax-error": "error" };
    const { code } = await transform(text, { ...options, logOverride }).catch((error) => {
      const [first] = error.errors ?? [];
      throw first ? new Error(`${sourcefile}, line ${first.location?.line}: ${first.text}`) : error;
    });
    files[sourcefile] = code.trim();
  }
  return files;
});

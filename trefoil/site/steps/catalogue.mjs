// Reads a gettext file: its entries by their keys, and the plural form of each number below 200.
import { load, step } from "./step.mjs";

function plurals(header = "") {
  const [, count, rule] = header.match(/nplurals\s*=\s*(\d)\s*;\s*plural\s*=([^;]+)/) ?? [];
  // The rule is written in C. With only these characters, it means the same in JavaScript.
  if (!/^[n\d\s()%!=<>&|?:]+$/.test(rule)) throw new Error("Its Plural-Forms header is not valid.");
  const formOf = new Function("n", `return Number(${rule})`);
  const forms = Array.from({ length: 200 }, (_, n) => formOf(n));
  if (!forms.every((form) => form < count)) throw new Error("Its plural rule exceeds nplurals.");
  return forms.join("");
}

await step(async (request) => {
  const { po } = await load("gettext-parser/index.js");
  const { headers, translations } = po.parse(request, { defaultCharset: "utf-8", validation: true });
  const entries = {};
  for (const [key, byEnglish] of Object.entries(translations)) {
    for (const { msgid, msgid_plural, msgstr, comments } of Object.values(byEnglish)) {
      if (!key && !msgid) continue; // the header
      if (!key) throw new Error(`${JSON.stringify(msgid)} has no msgctxt.`);
      if (Object.hasOwn(entries, key)) throw new Error(`The key ${key} is in it twice.`);
      entries[key] = {
        english: msgid_plural ? [msgid, msgid_plural] : [msgid],
        translated: msgstr,
        fuzzy: /\bfuzzy\b/.test(comments?.flag),
      };
    }
  }
  return { plurals: plurals(headers?.["Plural-Forms"]), entries };
});

// Picks the language before the first paint, and fetches its catalogue. The build has written one
// language into the elements that have `data-text` or `data-label`; this puts the chosen one there.
//
//   trefoil.stored(name)       a stored record, or null
//   trefoil.languages          the codes
//   trefoil.catalogue          a promise of the catalogue in use, as JSON text
//   trefoil.useLanguage(code)  changes it, and gives that promise; "" follows the browser
//   trefoil.followLink(code)   the same for the link's language, but keeps the one in use if it must
(() => {
  const PATIENCE_MS = 15000; // a stalled download reports no error
  const root = document.documentElement;
  const files = JSON.parse(document.currentScript.dataset.catalogues);
  const languages = Object.keys(files);
  const builtIn = root.lang;

  function resolve(wish) {
    const tag = String(wish).trim().toLowerCase().replace("_", "-");
    const family = (code) => code.split(/[^a-z]/)[0];
    return (
      languages.find((code) => code.toLowerCase() === tag) ??
      languages.find((code) => family(code) === family(tag))
    );
  }

  const ranked = (...wishes) =>
    [...wishes, ...navigator.languages, builtIn].map(resolve).filter(Boolean);

  function stored(name) {
    try {
      return JSON.parse(localStorage.getItem(`trefoil:${name}`));
    } catch (blockedOrDamaged) {
      return null;
    }
  }

  // Each place that holds a text, with what it last held: one that differs has been taken over.
  const places = new Promise((done) => {
    document.addEventListener("readystatechange", () => {
      const all = (name, holderOf) =>
        [...document.querySelectorAll(`[data-${name}]`)].map((element) => {
          const node = holderOf(element);
          return { node, key: element.dataset[name], text: node.textContent };
        });
      done([
        ...all("text", (element) => element.getAttributeNode("content") ?? element),
        ...all("label", (element) => element.getAttributeNode("aria-label")),
      ]);
    }, { once: true });
  });

  let latest;
  async function use(language) {
    latest = language;
    const response = await fetch(files[language], { signal: AbortSignal.timeout?.(PATIENCE_MS) });
    if (!response.ok) throw new Error(`${files[language]}: status ${response.status}`);
    const catalogue = await response.text();
    const { messages } = JSON.parse(catalogue);
    const all = await places;
    if (language !== latest) throw new Error(`${latest} was chosen after ${language}`);
    for (const place of all) {
      if (place.node.textContent !== place.text || place.text === messages[place.key]) continue;
      place.node.textContent = place.text = messages[place.key];
    }
    root.lang = language;
    return catalogue;
  }

  // Only a guess, which spares most damaged links a second download. Python reads the link.
  const linked = location.search.match(/[?&](?:amp;)*lang=([\w-]+)/i)?.[1];
  // Any language beats not starting.
  const [first, ...others] = new Set([...ranked(linked, stored("settings")?.language ?? ""), ...languages]);
  const catalogue = others.reduce((before, next) => before.catch(() => use(next)), use(first));

  if (first !== builtIn) {
    const { title } = document;
    document.title = document.querySelector("[property='og:site_name']").content;
    root.lang = first;
    root.toggleAttribute("data-translating", true);
    catalogue
      .catch(() => ([root.lang, document.title] = [builtIn, title]))
      .then(() => root.removeAttribute("data-translating"));
  }

  window.trefoil = {
    stored,
    languages,
    catalogue,
    async useLanguage(code) {
      const text = await use(ranked(code)[0]);
      trefoil.catalogue = Promise.resolve(text);
      return text;
    },
    async followLink(code) {
      const text = await catalogue;
      const isNew = (resolve(code) ?? first) !== first;
      return isNew ? trefoil.useLanguage(code).catch(() => text) : text;
    },
  };
})();

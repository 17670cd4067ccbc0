// What the page does before Python starts: shows the saved table in the saved theme.
// It copies what Python stored, and knows no rules.
(() => {
  const root = document.documentElement;
  const { stored } = trefoil;

  function followTheme() {
    const wishes = { contrast: "(prefers-contrast: more)", dark: "(prefers-color-scheme: dark)" };
    const system = Object.entries(wishes).map(([look, query]) => [look, matchMedia(query)]);
    const apply = () => {
      const [wished] = system.find(([, query]) => query.matches) || ["light"];
      root.dataset.look = root.dataset.theme === "system" ? wished : root.dataset.theme;
      const colour = getComputedStyle(root).getPropertyValue("--rail");
      document.querySelector("[name=theme-color]").content = colour;
    };
    for (const [, query] of system) query.onchange = apply;
    new MutationObserver(apply).observe(root, { attributeFilter: ["data-theme", "data-felt"] });
    apply();
  }

  // A link may name other cards than the page holds or the player saved. Only Python can tell.
  function linkAllows(page) {
    const link = new URLSearchParams(location.search);
    const game = link.get("game") ?? (link.has("deal") ? "trefoil" : page.game);
    const isSame = game === page.game && (link.get("deal") ?? page.linked) === page.linked;
    for (const name of ["game", "deal", "lang"]) link.delete(name);
    return isSame && !/game|deal|moves|daily|level|layout|lesson|puzzle|mistake/i.test(link + location.hash);
  }

  function setAll(element, attributes, prefix = "") {
    for (const [name, value] of Object.entries(attributes)) {
      if (value === null) element.removeAttribute(prefix + name);
      else element.setAttribute(prefix + name, value);
    }
  }

  function paint(table) {
    const card = (name) => document.querySelector(`[data-card="${name}"]`);
    for (const pile of document.querySelectorAll(".fan, .foundation")) {
      const id = pile.dataset.pile;
      const cards = (table.piles[id] || "").split(" ").filter(Boolean).map(card);
      cards.forEach((each, depth) => Object.assign(each.dataset, { in: id, depth }));
      pile.append(...cards);
      pile.dataset.count = cards.length;
      pile.hidden = !(id in table.piles);
    }
    const stock = document.querySelector(".stock");
    const { "aria-label": spoken, ...looks } = table.stock;
    setAll(stock, looks);
    setAll(root, table.page, "data-");
    const isOurLanguage = table.language === root.lang;
    if (isOurLanguage) setAll(stock.firstElementChild, table.stock_words);
    for (const [id, text] of Object.entries(table.texts)) {
      document.getElementById(id).textContent = isOurLanguage ? text : "";
    }
  }

  const settings = stored("settings") || {};
  root.dataset.theme = settings.theme || "system";
  root.dataset.felt = settings.felt || "green";
  root.dataset.fourColours = Boolean(settings.four_colours);
  root.dataset.leftHanded = Boolean(settings.left_handed);
  root.dataset.largeIndex = Boolean(settings.large_index);
  followTheme();

  const table = stored("table");
  const welcome = !table && !stored("current") && linkAllows({ game: root.dataset.game, linked: root.dataset.deal });
  root.toggleAttribute("data-bare", !welcome);
  // For early_play.js. Any setting could change what a tap does.
  if (welcome) root.dataset.welcome = stored("settings") ? "again" : "first";
  document.addEventListener("readystatechange", () => {
    try {
      if (table && linkAllows({ game: table.page.game, linked: table.linked })) {
        paint(table);
        root.removeAttribute("data-bare");
        // For early_play.js. The answers to taps hold only for the settings that they were made for.
        const aids = [settings.coach === "warn", Boolean(settings.autoplay)];
        if (String(aids) !== String(table.aids)) table.rows = null;
        if (table.state) trefoil.painted = table;
      }
    } catch (damaged) {
      // The table stays bare until Python lays it out.
    }
  }, { once: true });

  root.dataset.scripts = "on";
})();

// What the page does before Python starts: shows the saved table in the saved theme, and
// remembers taps. It copies what Python stored, and knows no rules.
(() => {
  const root = document.documentElement;
  const stored = (name) => {
    try {
      return JSON.parse(localStorage.getItem(`trefoil:${name}`));
    } catch (blockedOrDamaged) {
      return null;
    }
  };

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
    new MutationObserver(apply).observe(root, { attributeFilter: ["data-theme"] });
    apply();
  }

  // A link may name other cards than the page holds or the player saved. Only Python can tell.
  function linkAllows(page) {
    const link = new URLSearchParams(location.search);
    if (link.has("daily") || link.has("moves")) return false;
    const game = link.get("game") || (link.has("deal") ? "trefoil" : page.game);
    return game === page.game && (!link.has("deal") || link.get("deal") === page.linked);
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
    document.querySelector(".stock").dataset.redeals = table.redeals;
    for (const id of ["title", "number", "moves", "clock", "goal"]) {
      document.getElementById(id).textContent = table.texts[id];
    }
    for (const name of ["game", "deal", "outcome", "fans"]) root.dataset[name] = table.page[name];
    root.toggleAttribute("data-wreath", table.page.outcome === "won");
  }

  // Only large cards have pips and courts, and building them would slow a phone's first paint.
  function addFacesWhenLarge() {
    const felt = document.getElementById("felt");
    const watcher = new ResizeObserver(() => {
      if (!getComputedStyle(felt).getPropertyValue("--splayed")) return;
      for (const face of felt.querySelectorAll("template")) face.replaceWith(face.content);
      watcher.disconnect();
    });
    watcher.observe(felt);
  }

  // Python plays the taps in order. A second tap on a lifted card puts it back.
  function rememberTaps() {
    let taps = [];
    document.getElementById("table").addEventListener("pointerup", ({ target }) => {
      const pile = target.closest(".pile");
      if (root.dataset.state !== "loading" || !pile) return;
      const card = target.closest(".card") || pile.querySelector(".card:last-child");
      const tap = `${pile.dataset.pile}:${card ? card.dataset.card : ""}`;
      const again = taps.includes(tap);
      taps = again ? taps.filter((each) => each !== tap) : [...taps, tap];
      root.dataset.earlyTaps = taps.join(" ");
      if (card) card.dataset.mark = again ? "" : "picked";
    });
  }

  const settings = stored("settings") || {};
  root.dataset.theme = settings.theme || "system";
  root.dataset.fourColours = Boolean(settings.four_colours);
  root.dataset.leftHanded = Boolean(settings.left_handed);
  followTheme();

  const table = stored("table");
  const welcome = !table && linkAllows({ game: root.dataset.game, linked: root.dataset.deal });
  root.toggleAttribute("data-bare", !welcome);
  document.addEventListener("readystatechange", () => {
    try {
      if (table && linkAllows({ game: table.page.game, linked: table.linked })) {
        paint(table);
        root.removeAttribute("data-bare");
      }
    } catch (damaged) {
      // The table stays bare until Python lays it out.
    }
    addFacesWhenLarge();
    rememberTaps();
  }, { once: true });

  root.dataset.scripts = "on";
})();

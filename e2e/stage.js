// Dresses a loaded page in a state, without playing up to it, so that one load serves a sweep.
// A state is { fans, root, stock, texts, tone, actions, tools, cards, dialog }, each optional.
(state) => {
  const root = document.documentElement;
  const one = (css) => document.querySelector(css);
  const all = (css) => [...document.querySelectorAll(css)];
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

  one("#brand").dataset.name = "Trefoil";

  const { lang = "en", ...hooks } = state.root ?? {};
  root.lang = lang;
  root.removeAttribute("data-bare");
  root.dataset.state = "ready";
  const plain = { mode: "game", leftHanded: false, largeIndex: false, emptyFans: "" };
  Object.assign(root.dataset, plain, hooks);

  for (const [id, text] of Object.entries(state.texts ?? {})) one(`#${id}`).textContent = text;
  one("#notice").dataset.tone = state.tone ?? "";
  const buttons = (state.actions ?? []).map((textContent) => make("button", { textContent }));
  one("#notice-actions").replaceChildren(...buttons);
  state.tools?.forEach((label, at) => {
    const tool = one("#toolbar").children[at];
    tool.hidden = !label;
    tool.replaceChildren(tool.querySelector("svg"), label);
  });

  one(".stock").hidden = state.stock === null;
  if (state.stock) {
    one(".stock").dataset.state = "redeal";
    [one(".stock .slot").dataset.name, one(".stock .slot").dataset.left] = state.stock;
  }

  // Laying the cards out again is the slow part of a sweep.
  const table = JSON.stringify([state.fans, state.spread, state.cards]);
  if (state.fans && table !== root.stagedTable) {
    root.stagedTable = table;
    const cards = all(".card").sort((a, b) => b.dataset.card.localeCompare(a.dataset.card));
    const fill = (pile, held) => {
      held.forEach((card, depth) => card.style.setProperty("--depth", depth));
      pile.append(...held);
      pile.dataset.count = held.length;
      pile.style.setProperty("--count", held.length);
    };
    root.dataset.fans = state.fans.length;
    all(".fan").forEach((fan, at) => {
      fan.hidden = at >= state.fans.length;
      fan.toggleAttribute("data-spread", at === state.spread);
      fill(fan, cards.splice(0, state.fans[at] ?? 0));
    });
    for (const home of all(".foundation")) {
      fill(home, cards.filter((card) => card.dataset.card[1] === home.dataset.pile.at(-1)));
    }
    for (const card of all(".card")) {
      for (const name of ["mark", "next"]) delete card.dataset[name];
    }
    state.cards?.forEach((marks, at) => Object.assign(all(".fan > .card")[at].dataset, marks));
  }

  // Not the game's own, so that the game does not hear of it opening.
  one("#staged")?.remove();
  if (state.dialog) {
    const { name, title, body } = state.dialog;
    const dialog = make("dialog", { id: "staged" });
    dialog.dataset.name = name;
    dialog.innerHTML = `<div class="heading-bar"><svg></svg><h2>${title}</h2>
      <button><svg></svg></button></div><div class="body">${body}</div>`;
    document.body.append(dialog);
    dialog.showModal();
    dialog.getAnimations().forEach((animation) => animation.finish());
  }
}

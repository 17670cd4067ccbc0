// Taps before Python has started. On a first visit, the welcome deal's first moves are looked up in
// a table that the build wrote (trefoil/site/early_moves.py), and the cards really move. Any other
// clean tap on a top card lifts it. Python then plays them all, in order. Other input does nothing.
(() => {
  const TAP_PIXELS = 22;
  const DOUBLE_TAP_MS = 300;
  const GLIDE = { duration: 240, easing: "cubic-bezier(.2, .7, .3, 1)" };
  const root = document.documentElement;
  const byId = (id) => document.getElementById(id);
  const isLoading = () => root.dataset.state === "loading";
  const taps = [];
  let opening, row, press;
  let last = { pile: null, at: -Infinity };
  let moves = 0;

  async function showWords() {
    const { messages, plurals } = JSON.parse(await trefoil.catalogue);
    if (!isLoading()) return;
    const say = (key, facts = {}) =>
      [messages[key]].flat()[plurals[facts.count] ?? 0].replace(/{(\w+)}/g, (_, name) => facts[name]);
    const { level, deal } = root.dataset;
    const { home, par } = opening;
    const stock = document.querySelector(".stock");
    Object.assign(stock.firstElementChild.dataset, {
      name: say("stock.redeal"),
      left: say("stock.left", { count: stock.dataset.redeals }),
    });
    byId("number").textContent = say("title.number", { number: deal });
    byId("level").textContent = level && say(`level.${level}`);
    byId("moves").textContent = say("status.moves", { count: moves });
    byId("goal").textContent = say(par ? "status.par" : "status.home", { home, par });
    if (par) root.dataset.filled = Math.floor((opening.steps * home) / par);
    if (!row) return;
    byId("notice").dataset.tone = "tip";
    byId("notice-text").textContent = say(`guide.${row[0]}`);
  }

  // `asked` is a covered card that was tapped. It is lit, with the cards that it has to do with.
  function showRow(asked) {
    for (const card of document.querySelectorAll(".card")) {
      const name = card.dataset.card;
      if (row?.[1][name]) card.dataset.mark = "movable";
      else if (name === asked) card.dataset.mark = "asked";
      else if (opening.kin[asked]?.includes(name)) card.dataset.mark = "kin";
      else delete card.dataset.mark;
    }
    showWords().catch(() => {}); // boot.js reports a catalogue that does not come
  }

  function move(card, pile) {
    const source = card.parentElement;
    const start = getComputedStyle(card).transform;
    Object.assign(card.dataset, { in: pile.dataset.pile, depth: pile.dataset.count++ });
    source.dataset.count--;
    pile.append(card);
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    card.animate([{ transform: start, zIndex: 100, offset: 0 }, { zIndex: 100 }], GLIDE);
  }

  function tap(card, at) {
    const name = card.dataset.card;
    const [to, next] = row?.[1][name] ?? [];
    const goesHome = to?.startsWith("foundation");
    const isRepeat = card.parentElement === last.pile && at - last.at < DOUBLE_TAP_MS;
    if ((isRepeat && !goesHome) || card.dataset.mark === "picked") return;
    if (row && !to && taps.length === moves) return; // the table says that it cannot move
    last = { pile: card.parentElement, at };
    if (next && taps.length === moves) {
      move(card, document.querySelector(`[data-pile=${to}]`));
      opening.home += goesHome;
      root.dataset.earlyMoves = ++moves;
      row = opening.positions[next];
      showRow();
    } else {
      card.dataset.mark = "picked";
    }
    taps.push(name);
    root.dataset.earlyTaps = taps.join(" ");
  }

  const isClean = (event) => isLoading() && event.isPrimary && !event.ctrlKey;
  const isNear = (event) =>
    Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) <= TAP_PIXELS;

  document.addEventListener("readystatechange", () => {
    if (root.dataset.welcome) {
      opening = JSON.parse(byId("opening").textContent);
      row = root.dataset.welcome === "first" ? opening.positions[0] : null;
      showRow();
    }
    const listening = new AbortController();
    const listen = (kind, action) => addEventListener(kind, action, { signal: listening.signal });
    listen("py:done", () => listening.abort());
    listen("pointerdown", (event) => (press = isClean(event) && !event.button && event));
    listen("pointermove", (event) => (press &&= isNear(event) && event.buttons <= 1 && press));
    // The click that follows a touch could reach Python, which would take it for a new tap.
    listen("touchend", (event) => event.target.closest("#table") && event.cancelable && event.preventDefault());
    listen("pointercancel", () => (press = null));
    listen("pointerup", (event) => {
      const card = press && !event.button && isClean(event) && isNear(event) && press.target;
      press = null;
      if (card?.matches?.(".fan > .card:last-child")) tap(card, event.timeStamp);
      else if (row && taps.length === moves && card?.matches?.(".fan > .card")) showRow(card.dataset.card);
    });
  }, { once: true });
})();

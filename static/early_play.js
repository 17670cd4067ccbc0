// Taps before Python has started. The first few are looked up in a table that Python wrote
// (trefoil/app/early_moves.py), and the cards really move: the build's for the welcome deal, and the
// last visit's for a saved game. Any other clean tap on a top card lifts it, and one on a glowing
// Redeal waits too. Python then plays them all, in order. They are stored meanwhile, so that loading
// the page again loses none.
(() => {
  const { LIFT_PIXELS, TAP_PIXELS, DRIFT_MS, HELD_MS, DOUBLE_TAP_MS, DESTINATION_TAP_MS,
    GLIDE_MS, EASE, PLURAL_CYCLE } = FROM_PYTHON; // see site/shell.py
  const GLIDE = { duration: GLIDE_MS, easing: EASE };
  const KEY = `trefoil-early-taps:${location.pathname}`;
  const root = document.documentElement;
  const byId = (id) => document.getElementById(id);
  const cardNamed = (name) => document.querySelector(`[data-card="${name}"]`);
  const isLoading = () => root.dataset.state === "loading";
  const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
  const early = { state: "", taps: [], moved: 0 };
  let table, row, press, landed;
  let last = { pile: null, at: -Infinity };

  function inStorage(action) {
    try {
      return action(localStorage);
    } catch (blockedFullOrDamaged) {}
  }

  trefoil.takeEarlyTaps = () => {
    if (table) inStorage((storage) => storage.removeItem(KEY));
    return early;
  };

  async function showWords() {
    const { messages, plurals } = JSON.parse(await trefoil.catalogue);
    if (!isLoading()) return;
    const form = (count) => plurals[Math.min(count, PLURAL_CYCLE + (count % PLURAL_CYCLE))] ?? 0;
    const say = (key, facts = {}) => {
      const text = Array.isArray(messages[key]) ? messages[key][form(facts.count)] : messages[key];
      return text.replace(/{(\w+)}/g, (_, name) => facts[name]);
    };
    const { goal, guide } = table;
    byId("moves").textContent = say("status.moves", goal);
    byId("goal").textContent = say(goal.key, goal);
    if (goal.par) root.dataset.filled = Math.floor((goal.steps * goal.home) / goal.par);
    if (!root.dataset.welcome) return;
    const { level, deal } = root.dataset;
    const stock = document.querySelector(".stock");
    Object.assign(stock.firstElementChild.dataset, {
      name: say("stock.redeal"),
      left: say("stock.left", { count: stock.dataset.redeals }),
    });
    byId("number").textContent = say("title.number", { number: deal });
    byId("level").textContent = level && say(`level.${level}`);
    byId("notice").dataset.tone = "tip";
    // With no words in the notice, it says that the game is loading.
    const isGuiding = row && early.taps.length === early.moved && guide[early.moved];
    byId("notice-text").textContent = isGuiding ? say(`guide.${guide[early.moved]}`) : "";
  }

  // The guide lights the cards that can move, and a covered one that is `asked` about with its kin.
  function showRow(asked) {
    for (const { dataset } of table.guide ? document.querySelectorAll(".card") : []) {
      if (dataset.mark === "picked") continue;
      if (row?.[dataset.card]) dataset.mark = "movable";
      else if (dataset.card === asked) dataset.mark = "asked";
      else if (table.kin[asked]?.includes(dataset.card)) dataset.mark = "kin";
      else delete dataset.mark;
    }
    showWords().catch(() => {}); // boot.js reports a catalogue that does not come
  }

  function showLoading() {
    byId("notice-text").textContent = "";
    byId("loading").style.color = "var(--accent)";
    if (!isCalm()) byId("loading").animate({ scale: [1, 1.15, 1] }, 400);
  }

  function move(step) {
    const [name, to] = step.split(" ");
    const [card, pile] = [cardNamed(name), document.querySelector(`[data-pile=${to}]`)];
    const start = getComputedStyle(card).transform;
    card.parentElement.dataset.count--;
    Object.assign(card.dataset, { in: to, depth: pile.dataset.count++ });
    pile.append(card);
    table.goal.count++;
    table.goal.home += to.startsWith("foundation");
    if (!isCalm()) card.animate([{ transform: start, zIndex: 100, offset: 0 }, { zIndex: 100 }], GLIDE);
    return pile;
  }

  function play(name) {
    const card = cardNamed(name); // null for the stock
    const isUpToDate = early.taps.length === early.moved;
    if (early.taps.includes("stock")) return; // the cards that are seen are about to be redealt
    if (card && row && isUpToDate && !row[name]) return; // the table says that it cannot move
    const [next, ...steps] = (isUpToDate && row?.[name]) || [];
    early.taps.push(name);
    if (steps.length) {
      [landed] = steps.map(move);
      early.moved++;
      row = table.rows[next];
    } else {
      card?.setAttribute("data-mark", "picked");
      showLoading();
    }
    showRow();
    inStorage((storage) => storage.setItem(KEY, JSON.stringify(early)));
  }

  const isRepeat = (pile, at) => pile === last.pile && at - last.at < DOUBLE_TAP_MS;
  const isOnDestination = (pile, at) => pile === landed && at - last.at < DESTINATION_TAP_MS;

  // Python knows nothing of the last early tap, so the second half of that is kept from it.
  function handOver(event, listening) {
    const pile = event.target.closest?.(".pile") ?? document;
    if (isRepeat(pile, event.timeStamp) || isOnDestination(pile, event.timeStamp)) event.stopImmediatePropagation();
    else listening.abort();
    press = landed = null;
  }

  function tap(card, at) {
    const pile = card.parentElement;
    const mayRepeat = row?.[card.dataset.card]?.[1]?.endsWith(" repeats");
    const isIgnored = isOnDestination(pile, at) || (isRepeat(pile, at) && !mayRepeat);
    landed = null;
    if (isIgnored || card.dataset.mark === "picked") return;
    last = { pile, at };
    if (isLoading()) play(card.dataset.card ?? "stock");
    else if (early.taps.length === early.moved) pile.click(); // Python took over during the press
  }

  const isClean = (event) => root.dataset.state !== "failed" && event.isPrimary && !event.ctrlKey;
  const distance = (event) => Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);

  function isTap(event) {
    const [time, end] = [event.timeStamp - press.timeStamp, distance(event)];
    return end <= TAP_PIXELS && (press.hasLifted ? end > LIFT_PIXELS && time < DRIFT_MS : time < HELD_MS);
  }

  function start() {
    if (root.dataset.welcome) {
      table = JSON.parse(byId("opening").textContent);
      if (root.dataset.welcome !== "first") table.rows = [];
      table.state = `${root.dataset.game} ${root.dataset.deal}`;
    } else {
      table = trefoil.painted;
    }
    if (!table) return;
    early.state = table.state;
    row = table.rows?.[0];
    if (root.dataset.welcome) showRow();
    inStorage((storage) => {
      const earlier = JSON.parse(storage.getItem(KEY));
      if (earlier?.state === early.state) earlier.taps.forEach(play);
    });
    landed = null;
  }

  document.addEventListener("readystatechange", () => {
    start();
    const listening = new AbortController();
    const listen = (kind, action) => addEventListener(kind, action, { signal: listening.signal });
    listen("pointerdown", (event) => (press = isClean(event) && !event.button && event));
    const stopIfReady = (event) => root.dataset.state === "ready" && handOver(event, listening);
    addEventListener("pointerdown", stopIfReady, { signal: listening.signal, capture: true });
    listen("pointermove", (event) => {
      const isDrag = press && distance(event) > TAP_PIXELS;
      if (isDrag && isLoading() && press.target.closest?.(".pile")) showLoading();
      press &&= !isDrag && event.buttons <= 1 && press;
      if (press) press.hasLifted ||= distance(event) > LIFT_PIXELS;
    });
    // The click that follows a touch could reach Python, which would take it for a new tap.
    listen("touchend", (event) => event.target.closest("#table") && event.cancelable && event.preventDefault());
    listen("pointercancel", () => (press = null));
    listen("pointerup", (event) => {
      const target = press && !event.button && isClean(event) && isTap(event) && press.target;
      press = null;
      if (!target?.closest) return;
      const redeal = target.closest(".stock[data-state=redeal][data-due=true]");
      if (table && redeal) tap(redeal.firstElementChild, event.timeStamp);
      else if (table && target.matches(".fan > .card:last-child")) tap(target, event.timeStamp);
      else if (!isLoading()) return;
      else if (table?.kin && row && target.matches(".fan > .card")) showRow(target.dataset.card);
      else if (target.closest(".pile, button")) showLoading();
    });
  }, { once: true });
})();

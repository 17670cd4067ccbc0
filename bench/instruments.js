// What the benchmarks run inside the page. Times are in milliseconds.
window.bench = (() => {
  const find = (selector) => document.querySelector(selector);
  const hooks = () => document.documentElement.dataset;
  const press = (command) => find(`#toolbar [data-command=${command}]`).click();
  const nextTask = () => new Promise((done) => {
    const channel = new MessageChannel();
    channel.port1.onmessage = () => {
      channel.port1.close();
      done(performance.now());
    };
    channel.port2.postMessage(0);
  });
  const frameEnd = () => new Promise(requestAnimationFrame).then(nextTask);
  const stillness = async () => {
    await Promise.allSettled(document.getAnimations().map((each) => each.finished));
  };
  const until = (test) => test() || new Promise((done, fail) => {
    const limit = setTimeout(() => fail(new Error(`Still waiting for ${test}`)), 180000);
    const watcher = new MutationObserver(() => {
      if (!test()) return;
      watcher.disconnect();
      clearTimeout(limit);
      done();
    });
    watcher.observe(document, { subtree: true, childList: true, attributes: true });
  });
  const timed = async (action) => {
    const start = performance.now();
    await action();
    return performance.now() - start;
  };

  const agreeToLeave = () => find("dialog[open] .primary")?.click();
  async function newDeal() {
    const { deal } = hooks();
    press("new-deal");
    agreeToLeave();
    await until(() => hooks().deal !== deal);
  }
  async function hint() {
    press("hint");
    await until(() => !find("#notice-text").textContent.startsWith("Looking"));
  }

  // Plays the hint on show. Where it has no Play it, the stock redeals.
  function playHint() {
    const offered = [...document.querySelectorAll("#notice-actions button")];
    (offered.find((button) => button.textContent === "Play it") ?? find(".stock")).click();
  }

  // Follows hints, in as many deals as it takes, until the hint on show is the last redeal.
  async function reachLastRedeal() {
    const stock = find("[data-pile=stock]").dataset;
    for (await newDeal(); ; playHint()) {
      if (hooks().outcome !== "playing") await newDeal();
      await hint();
      if (stock.redeals === "1" && stock.due === "true") return;
    }
  }

  // Until the status shows par, which it does when the round's search is over.
  async function longestHold() {
    let longest = 0;
    do longest = Math.max(longest, await timed(nextTask));
    while (!hooks().filled);
    return longest;
  }

  const bench = {
    find, hooks, press, nextTask, frameEnd, stillness, until, timed,
    agreeToLeave, newDeal, hint, playHint, reachLastRedeal, longestHold,
  };
  addEventListener("pointerup", ({ timeStamp }) => {
    bench.latency = frameEnd().then((now) => now - timeStamp);
  }, true);
  return bench;
})();

// What is wrong with the screen as it stands: cut off, covered, out of reach or too small.
() => {
  const faults = [];
  const page = document.documentElement;
  const one = (css) => document.querySelector(css);
  const box = (element) => element.getBoundingClientRect();
  const all = (css, scope = document) =>
    [...scope.querySelectorAll(css)].filter((element) => box(element).width);
  const name = (element) =>
    element.dataset.card || element.dataset.pile || element.id || element.textContent ||
    element.localName;
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const pokesOut = (a, b) =>
    Math.max(b.left - a.left, b.top - a.top, a.right - b.right, a.bottom - b.bottom) > 1;
  const overlap = (a, b) =>
    Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > 1;
  const spills = ({ clientWidth, scrollWidth }) => clientWidth && scrollWidth > clientWidth + 1;

  // Only where a person could: a script can also scroll what is clipped.
  function scrollTo(element) {
    for (let around = element.parentElement; around; around = around.parentElement) {
      if (getComputedStyle(around).overflowY !== "auto") continue;
      const [inner, outer] = [box(element), box(around)];
      around.scrollTop += (inner.top + inner.bottom - outer.top - outer.bottom) / 2;
    }
  }

  function checkControl(control) {
    scrollTo(control);
    const { left, top, width, height } = box(control);
    const hit = document.elementFromPoint(left + width / 2, top + height / 2);
    const beside = left < -1 || left + width > innerWidth + 1;
    if (beside || !control.contains(hit)) faults.push(`${name(control)} is out of reach`);
    if (Math.min(width, height) < 23.9) faults.push(`${name(control)} is small`);
    if (spills(control) && control.matches("button")) faults.push(`${name(control)} is cut`);
  }

  function checkDialog(dialog) {
    if (pokesOut(box(dialog), screen) || spills(dialog)) faults.push("the dialog is cut off");
    const isWin = dialog.dataset.name === "win";
    if (isWin && overlap(box(dialog), box(one("#toolbar")))) faults.push("the toolbar is covered");
    all("button, input, select, textarea", dialog).forEach(checkControl);
  }

  function checkGame() {
    const table = box(one("#table"));
    const share = (table.width * table.height) / (innerWidth * innerHeight);
    if (share <= 0.5) faults.push(`the table has ${share.toFixed(2)} of the screen`);
    for (const piece of all(".card, .stock, .slot")) {
      if (pokesOut(box(piece), table)) faults.push(`${name(piece)} is off the table`);
    }
    for (const part of all("#status, #notice, #toolbar")) {
      if (pokesOut(box(part), screen) || spills(part)) faults.push(`${name(part)} is cut off`);
      if (overlap(box(part), table)) faults.push(`${name(part)} covers the table`);
    }
    // The heading, not its words, whose boxes are taller than their lines in some fonts.
    for (const part of all("h1, #level, #goal")) {
      const cut = pokesOut(box(part), box(one("#status"))) || spills(part);
      if (cut) faults.push(`${name(part)} is cut`);
    }
    const notice = one("#notice");
    notice.scrollTop = 0;
    if (notice.clientHeight < parseFloat(getComputedStyle(notice).fontSize)) {
      faults.push("the notice has no room for a line");
    }
    if (all("#notice-text").some((text) => box(text).top < box(notice).top - 1)) {
      faults.push("the notice's first line is out of reach");
    }
    all("#game button").forEach(checkControl);
    notice.scrollTop = 0;
  }

  if (page.scrollWidth > innerWidth + 1 || page.scrollHeight > innerHeight + 1) {
    faults.push("the page scrolls");
  }
  if (one("dialog[open]")) checkDialog(one("dialog[open]"));
  else checkGame();
  return faults;
}

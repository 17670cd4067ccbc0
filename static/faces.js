// Adds the cards' art, which the first paint does without.
document.addEventListener("readystatechange", () => {
  const SUITS = [..."CDHS"];
  const felt = document.getElementById("felt");
  const card = (name) => felt.querySelector(`[data-card="${name}"]`);

  // Only large cards have pips and whole courts, and building them would slow a phone.
  const watcher = new ResizeObserver(() => {
    if (!getComputedStyle(felt).getPropertyValue("--splayed")) return;
    for (const spade of document.getElementById("faces").content.children) {
      for (const suit of SUITS) {
        card(spade.dataset.rank + suit).insertAdjacentHTML("beforeend", spade.outerHTML.replaceAll('S"', `${suit}"`));
      }
    }
    watcher.disconnect();
  });
  watcher.observe(felt);

  // A small court has a portrait for its pip: a bitmap, since live shapes cost time at each move.
  const [WIDTH, HEIGHT] = [192, 224]; // four pixels to each of the sprite's units
  const courts = [..."JQK"].flatMap((rank) => SUITS.map((suit) => rank + suit));
  let drawn;

  function drawPortraits() {
    const figures = courts.map((name, at) =>
      `<use href="#court-${name}" x="${at * 48}" color="${getComputedStyle(card(name)).color}"/>`).join("");
    if (figures === drawn) return;
    drawn = figures;
    const sheet = new Image();
    sheet.onload = () => figures === drawn && courts.forEach((name, at) => {
      const canvas = Object.assign(document.createElement("canvas"), { className: "pip", width: WIDTH, height: HEIGHT });
      // Kept off the graphics card, where a phone may lose it.
      canvas.getContext("2d", { willReadFrequently: true }).drawImage(sheet, -at * WIDTH, 0);
      card(name).querySelector(".pip").replaceWith(canvas);
    });
    sheet.src = "data:image/svg+xml," + encodeURIComponent(
      `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH * 12}" height="${HEIGHT}" viewBox="-21 -61 576 56">` +
      `${document.getElementById("sprite").innerHTML}` +
      `<g stroke="#1b1d22" stroke-width=".6" stroke-linecap="round" stroke-linejoin="round">${figures}</g></svg>`);
  }

  const afterNextFrame = () => requestAnimationFrame(() => setTimeout(drawPortraits));
  new MutationObserver(afterNextFrame).observe(document.documentElement, { attributeFilter: ["data-four-colours"] });
  afterNextFrame();
}, { once: true });

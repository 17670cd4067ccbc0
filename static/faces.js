// Adds the cards' art, which the first paint does without.
document.addEventListener("readystatechange", () => {
  const SUITS = [..."CDHS"];
  const COURTS = [..."KQJ"].flatMap((rank) => SUITS.map((suit) => rank + suit));
  const felt = document.getElementById("felt");
  const card = (name) => felt.querySelector(`[data-card="${name}"]`);

  // Only large cards have pips and whole courts, and building them would slow a phone.
  const watcher = new ResizeObserver(() => {
    if (!getComputedStyle(felt).getPropertyValue("--splayed")) return;
    for (const spade of document.getElementById("faces").content.children) {
      const [, rank] = spade.outerHTML.match(/rank-(.)/);
      for (const suit of SUITS) card(rank + suit).insertAdjacentHTML("beforeend", spade.outerHTML.replaceAll('S"', `${suit}"`));
    }
    watcher.disconnect();
  });
  watcher.observe(felt);

  // Draws the sprite's shapes itself: as an SVG image they would hold up an early tap.
  function draw(pen, shape, inherited) {
    const own = {};
    for (const { name, value } of shape.attributes) own[name] = value;
    const style = { ...inherited, ...own };
    const { x = 0, y = 0, cx = 0, cy = 0, r, rx = r, ry = r, width = 100 } = own;
    pen.save();
    for (const { matrix: m } of shape.transform?.baseVal ?? []) pen.transform(m.a, m.b, m.c, m.d, m.e, m.f);
    pen.transform(width / 100, 0, 0, width / 100, x, y); // a symbol is 100 wide
    for (const part of own.href ? [document.querySelector(own.href)] : shape.children) draw(pen, part, style);
    const path = new Path2D(own.d);
    if (rx) path.ellipse(cx, cy, rx, ry, 0, 0, 2 * Math.PI);
    pen.globalAlpha = style["fill-opacity"] ?? 1;
    pen.lineWidth = style["stroke-width"] ?? 0.6;
    pen.setLineDash(style["stroke-dasharray"]?.split(" ") ?? []);
    for (const way of own.d || rx ? ["fill", "stroke"] : []) {
      pen[`${way}Style`] = style[way].replace("currentColor", style.color);
      if (style[way] !== "none") pen[way](path);
    }
    pen.restore();
  }

  // A small court has a portrait for its pip: a bitmap, since live shapes cost time at each move.
  const drawnIn = {};
  function addPortraits([name, ...later]) {
    if (!name) return;
    const court = card(name);
    const { color } = getComputedStyle(court);
    if (drawnIn[name] !== color) {
      const canvas = Object.assign(document.createElement("canvas"), { width: 192, height: 224 });
      const pen = canvas.getContext("2d", { willReadFrequently: true });
      pen.lineCap = pen.lineJoin = "round";
      pen.transform(4, 0, 0, 4, 84, 244);
      draw(pen, document.getElementById(`court-${name}`), { color, fill: color, stroke: "#1b1d22" });
      court.querySelector(".pip").replaceWith(Object.assign(new Image(), { className: "pip", alt: "", src: canvas.toDataURL() }));
      drawnIn[name] = color;
    }
    setTimeout(addPortraits, 0, later);
  }

  const afterNextFrame = () => requestAnimationFrame(() => setTimeout(addPortraits, 0, COURTS));
  new MutationObserver(afterNextFrame).observe(document.documentElement, { attributeFilter: ["data-four-colours"] });
  afterNextFrame();
}, { once: true });

// A browser's minimum font size enlarges text but not the `em` that its room is measured in.
(() => {
  const root = document.documentElement;
  const probe = root.appendChild(Object.assign(document.createElement("div"), { textContent: "x" }));
  probe.style.font = "8px/1 serif";
  const least = probe.offsetHeight;
  probe.remove();
  if (least <= 13) return;
  root.dataset.largeText = "";
  root.style.setProperty("--least-text", `${least}px`);
})();

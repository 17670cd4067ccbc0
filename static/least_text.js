// A browser's minimum font size enlarges text, but not the `em` that its room is measured in.
document.addEventListener("readystatechange", () => {
  const root = document.documentElement;
  new ResizeObserver(([{ contentRect: { height } }]) => {
    if (height <= 13) return;
    root.dataset.largeText = "";
    root.style.setProperty("--least-text", `${height}px`);
  }).observe(document.getElementById("least-text"));
}, { once: true });

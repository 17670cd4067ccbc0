// Under page zoom, WebKit zooms a registered <length> variable again each time it is used, which
// sends cards off the screen. Unregistered variables are slower, but right.
(() => {
  const PROBE = "--zoom-probe";
  const [sheet] = document.styleSheets;

  function dropLengthsIfWrong() {
    const length = parseFloat(getComputedStyle(document.documentElement).getPropertyValue(PROBE));
    if (Math.abs(length - 100) < 0.1) return;
    for (let at = sheet.cssRules.length; at--; ) {
      if (sheet.cssRules[at].syntax === "<length>") sheet.deleteRule(at);
    }
  }

  dropLengthsIfWrong();
  // Zooming does not always bring a resize event.
  new ResizeObserver(dropLengthsIfWrong).observe(document.documentElement);
})();

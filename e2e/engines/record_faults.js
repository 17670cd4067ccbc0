// Runs ahead of the page's own scripts, as WebDriver cannot read these browsers' consoles.
// Session storage keeps the record across reloads.
{
  const record = (fault) => {
    sessionStorage.faults = `${sessionStorage.faults ?? ""}${fault}\n`;
  };
  addEventListener("error", (event) => record(event.message ?? event.target.outerHTML), true);
  addEventListener("unhandledrejection", (event) => record(event.reason));
  addEventListener("securitypolicyviolation", (event) => record(event.violatedDirective));
  const log = console.error;
  console.error = (...parts) => {
    record(parts.join(" "));
    log(...parts);
  };
}

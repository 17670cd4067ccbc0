// Calls a method, and gives false if its promise is rejected. WebKit rejects a service worker's
// promises with an error that Pyodide cannot raise, so Python must never see one.
trefoil.attempt = (owner, method, ...values) => owner[method](...values).then((value) => value ?? true, () => false);

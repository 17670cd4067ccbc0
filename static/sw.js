// The service worker. The build puts `const RELEASE = {...}` above this line:
//
//   files         the hash of each file's content, by its name
//   offline       by language, the page that stands in for a guide when there is no network
//   networkFirst  true under `trefoil serve`
//
// Files are cached under their hash. So a release fetches only what changed, and one whose
// download breaks off leaves the running release whole.

const HOME = self.registration.scope;
// Other sites, even another copy of this game, may share the origin.
const CACHE = `trefoil:${new URL(HOME).pathname}`;

const keyOf = (name) => `${HOME}by-content/${encodeURIComponent(RELEASE.files[name])}`;
const cached = (name) => caches.match(keyOf(name), { cacheName: CACHE });
const cachedKeys = async () => (await (await caches.open(CACHE)).keys()).map(({ url }) => url);

async function store(name) {
  // "no-cache" lets the host confirm what the page has just downloaded, without sending it again.
  const address = name === "index.html" ? HOME : HOME + name;
  const response = await fetch(address, { cache: "no-cache", integrity: RELEASE.files[name] });
  if (!response.ok) throw new Error(`${name}: status ${response.status}`);
  // A new Response has no address of its own, so the next release can use it under another name.
  const headers = { "Content-Type": response.headers.get("Content-Type") };
  const copy = new Response(await response.blob(), { headers });
  await (await caches.open(CACHE)).put(keyOf(name), copy);
}

async function missing() {
  const keys = await cachedKeys();
  return Object.keys(RELEASE.files).filter((name) => !keys.includes(keyOf(name)));
}

async function install() {
  await Promise.all((await missing()).map(store));
  if (RELEASE.networkFirst) await self.skipWaiting();
}

// Anything on the origin may empty the cache. This refills it, and tells the page how it stands.
async function refill(page) {
  const tell = (offline) => page.postMessage({ offline });
  try {
    const names = await missing();
    if (names.length) tell(false);
    await Promise.all(names.map(store));
    tell(!(await missing()).length);
  } catch (noNetworkOrNoRoom) {
    tell(false);
  }
}

// A worker's script may not be redirected, so once the site has moved no release can ever arrive.
async function locate(page) {
  const response = await fetch(location.href, { redirect: "manual", cache: "no-store" }).catch(() => null);
  if (response?.type === "opaqueredirect") page.postMessage({ moved: true });
}

async function removeOtherReleases() {
  if (self.registration.installing || self.registration.waiting) return; // it needs its files
  const ours = Object.keys(RELEASE.files).map(keyOf);
  const cache = await caches.open(CACHE);
  const stale = (await cachedKeys()).filter((key) => !ours.includes(key));
  await Promise.all(stale.map((key) => cache.delete(key)));
}

async function respond(request, name) {
  if (RELEASE.networkFirst) return fetch(request).catch(() => cached(name));
  return (await cached(name).catch(() => null)) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));

self.addEventListener("activate", (event) => {
  event.waitUntil(removeOtherReleases().then(() => self.clients.claim()));
});

self.addEventListener("message", (event) => {
  if (event.data === "activate") self.skipWaiting();
  else if (event.data === "refill") event.waitUntil(refill(event.source));
  else if (event.data === "locate") event.waitUntil(locate(event.source));
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(HOME)) return;
  if (request.url === `${HOME}?moved`) return; // only the host knows where to
  const name = request.url.slice(HOME.length).split(/[?#]/)[0] || "index.html";
  const [language] = name.split("/");
  if (Object.hasOwn(RELEASE.files, name)) event.respondWith(respond(request, name));
  else if (request.mode === "navigate" && Object.hasOwn(RELEASE.offline, language)) {
    const page = `<!doctype html>${RELEASE.offline[language]}`.replace("<title>", () => `<base href="${HOME}"><title>`);
    const headers = { "Content-Type": "text/html; charset=utf-8" };
    event.respondWith(fetch(request).catch(() => new Response(page, { headers })));
  }
});

// The service worker. The build puts `const RELEASE = {id, files, networkFirst}` above this line,
// where `files` maps each name to the hash of its content.
//
// Files are cached under their hash. So a release fetches only what changed, and one whose
// download breaks off leaves the running release whole.

const HOME = self.registration.scope;
// Other sites, even another copy of this game, may share the origin.
const CACHE = `trefoil:${new URL(HOME).pathname}`;

const keyOf = (name) => `${HOME}by-content/${encodeURIComponent(RELEASE.files[name])}`;

async function store(cache, name) {
  if (await cache.match(keyOf(name))) return;
  // "no-cache" lets the host confirm what the page has just downloaded, without sending it again.
  const address = name === "index.html" ? HOME : HOME + name;
  const response = await fetch(address, { cache: "no-cache", integrity: RELEASE.files[name] });
  if (!response.ok) throw new Error(`${name}: status ${response.status}`);
  // A new Response has no address of its own, so the next release can use it under another name.
  const headers = { "Content-Type": response.headers.get("Content-Type") };
  await cache.put(keyOf(name), new Response(await response.blob(), { headers }));
}

async function install() {
  const cache = await caches.open(CACHE);
  await Promise.all(Object.keys(RELEASE.files).map((name) => store(cache, name)));
  if (RELEASE.networkFirst) await self.skipWaiting();
}

async function removeOtherReleases() {
  if (self.registration.installing || self.registration.waiting) return; // it needs its files
  const ours = new Set(Object.keys(RELEASE.files).map(keyOf));
  const cache = await caches.open(CACHE);
  const stale = (await cache.keys()).filter((request) => !ours.has(request.url));
  await Promise.all(stale.map((request) => cache.delete(request)));
}

async function respond(request, name) {
  const cached = () => caches.match(keyOf(name), { cacheName: CACHE });
  if (RELEASE.networkFirst) return fetch(request).catch(cached);
  return (await cached()) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));

self.addEventListener("activate", (event) => {
  event.waitUntil(removeOtherReleases().then(() => self.clients.claim()));
});

self.addEventListener("message", ({ data }) => {
  if (data === "activate") self.skipWaiting();
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(HOME)) return;
  const name = request.url.slice(HOME.length).split(/[?#]/)[0] || "index.html";
  if (Object.hasOwn(RELEASE.files, name)) event.respondWith(respond(request, name));
});

// Opens shopping lists with no signal, from the copies that shop.js keeps.

const CACHE = "shop";
// A shop often has a signal too weak to use, which fails only after minutes.
const PATIENCE_MS = 4000;
const LIST = /^\/lists\/\d+$/;
const WAYS_IN = ["/", "/shop", "/lists"];
const CHANGE_OF_USER = /^\/(logout$|login$|setup$|signin\/|join\/)/;

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  const opening = request.mode === "navigate";
  if (origin !== location.origin) return;
  if (opening && CHANGE_OF_USER.test(pathname)) {
    event.waitUntil(caches.delete(CACHE));
  } else if (request.method !== "GET") {
    return;
  } else if (pathname.startsWith("/static/") || (opening && LIST.test(pathname))) {
    event.respondWith(freshOrElse(request, caches.match(pathname, { cacheName: CACHE, ignoreVary: true })));
  } else if (opening && WAYS_IN.includes(pathname)) {
    event.respondWith(freshOrElse(request, latestList()));
  }
});

async function freshOrElse(request, finding) {
  const kept = await finding;
  const fresh = fetch(request);
  if (!kept) return fresh;
  const answer = await Promise.race([
    fresh.catch(() => null),
    new Promise((resolve) => setTimeout(resolve, PATIENCE_MS)),
  ]);
  if (answer?.status === 404) await (await caches.open(CACHE)).delete(request.url, { ignoreSearch: true });
  return answer && answer.status < 500 ? answer : kept;
}

async function latestList() {
  const kept = await (await caches.open(CACHE)).keys();
  const latest = kept.findLast(({ url }) => LIST.test(new URL(url).pathname));
  return latest && Response.redirect(latest.url);
}

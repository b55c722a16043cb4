// Opens shopping lists with no signal, from the copies that shop.js keeps.
// A link or form on a list that cannot be followed leaves the page as it is.

const CACHE = "shop";
// A shop often has a signal too weak to use, which fails only after minutes.
const PATIENCE_MS = 4000;
const LIST = /^\/lists\/\d+$/;
const ABOUT_A_LIST = /^\/lists\/\d+/;
const WAYS_IN = ["/", "/shop", "/lists"];
const CHANGE_OF_USER = /^\/(logout$|login$|setup$|signin\/|join\/|oidc\/)/;

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  const opening = request.mode === "navigate";
  if (origin !== location.origin) return;
  if (opening && CHANGE_OF_USER.test(pathname)) {
    event.waitUntil(caches.delete(CACHE));
  } else if (opening && isLeavingAList(request)) {
    event.respondWith(freshOrStay(request));
  } else if (request.method !== "GET") {
    return;
  } else if (pathname.startsWith("/static/") || (opening && LIST.test(pathname))) {
    event.respondWith(freshOrElse(request, caches.match(pathname, { cacheName: CACHE, ignoreVary: true })));
  } else if (opening && WAYS_IN.includes(pathname)) {
    event.respondWith(freshOrElse(request, latestList()));
  }
});

function isLeavingAList({ referrer, url, method }) {
  if (!referrer.startsWith(`${location.origin}/`)) return false;
  const opensAList = method === "GET" && LIST.test(new URL(url).pathname);
  return ABOUT_A_LIST.test(new URL(referrer).pathname) && !opensAList;
}

async function freshOrStay(request) {
  try {
    return await fetch(request);
  } catch {
    const withoutAnchor = (url) => url.split("#")[0];
    const pages = (await self.clients.matchAll()).filter(({ url }) => withoutAnchor(url) === request.referrer);
    // A reload, or a tab that the browser restores, has no such page to stay on.
    if (!pages.length) return (await latestList()) ?? Response.error();
    for (const page of pages) page.postMessage("no signal");
    return new Response(null, { status: 204 });
  }
}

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

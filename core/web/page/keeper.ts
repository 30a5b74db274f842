// The service worker, which keeps the site so that it works offline.
//
// Each version has a store of its own, and is used only once every one of its files has come with the right
// checksum. So a page never mixes two versions.

declare const self: ServiceWorkerGlobalScope;

/** The build puts here the version, and each file's name with its checksum. Those of Python come later. */
declare const SITE: { version: string; files: Record<string, string>; later: Record<string, string> };

/** Several sites may share a host, each under its own path. */
const prefix = `forcelab ${self.registration.scope} `;
const store = prefix + SITE.version;

async function install(): Promise<void> {
  const requests = Object.entries(SITE.files).map(
    ([name, integrity]) => new Request(name, { integrity, cache: "no-cache" }),
  );
  await (await caches.open(store)).addAll(requests);
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  // The version before this one stays, because a page may be loading it just now.
  const older = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== store);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(request: Request): Promise<Response> {
  const name = new URL(request.url).pathname.replace(/\/$/, "/index.html");
  // The labs that a teacher serves can change at any time, so their list is never kept.
  if (name.endsWith("/labs.txt")) return fetch(request).catch(() => new Response(""));
  const kept = (await caches.match(name, { cacheName: store })) ?? (await caches.match(name));
  const integrity = SITE.later[request.url.slice(self.registration.scope.length)];
  if (kept !== undefined || integrity === undefined) return kept ?? fetch(request);
  // Python is large, so it is kept only for those who have used it. A full disk does not stop it.
  const response = await fetch(name, { integrity });
  await (await caches.open(store)).put(name, response.clone()).catch(() => {});
  return response;
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));

export {};

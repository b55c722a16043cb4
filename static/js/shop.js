// The list in the shop. The server draws it; changes that it has not seen yet are drawn on top.

(() => {
  const POLL_MS = 2000;
  // Rows must not move while a thumb is on its way to the next one.
  const STILL_MS = 1200;
  const CACHE = "shop";

  const byId = (id) => document.getElementById(id);
  const address = byId("add").action;
  const queue = shopQueue;
  const list = queue.openList;
  const changesHere = () => queue.all().filter((change) => change.list === list && !change.refusal);
  const waitingHere = () => changesHere().filter((change) => !change.sent);
  let version = ""; // Unknown at first, so that the first poll brings a page to keep.
  let problem = "";
  let lastTouch = 0;
  let timer, busy, assetsKept;

  function draw() {
    const changes = changesHere();
    const additions = changes.filter((change) => change.text);
    const rows = byId("waiting").querySelector("ul");
    byId("waiting").hidden = !additions.length;
    for (const { key, text, ticked } of additions) {
      if (!byId(key)) {
        const row = byId("waiting-line").content.cloneNode(true);
        row.querySelector("button").id = key;
        row.querySelector(".what").textContent = text;
        rows.append(row);
      }
      byId(key).setAttribute("aria-checked", Boolean(ticked));
    }
    for (const button of rows.querySelectorAll("button")) {
      if (!additions.some(({ key }) => key === button.id)) button.parentElement.remove();
    }
    for (const { item, fields } of changes.filter((change) => change.fields)) {
      if ("checked" in fields) byId(`tick-${item}`)?.setAttribute("aria-checked", fields.checked);
      else byId(`need-${item}`)?.replaceChildren("To buy");
    }
    const left = byId("lines").querySelectorAll('[aria-checked="false"]').length;
    if (changes.length) byId("count").textContent = `${left} to buy`;
    const waiting = waitingHere().length;
    const kept = waiting ? `${waiting} ${waiting > 1 ? "changes" : "change"} will be sent later.` : "Ticks are kept for later.";
    const news = problem && `${problem} ${kept}`;
    if (byId("signal").textContent !== news) byId("signal").textContent = news;
    showRefusedItems();
  }

  function show(html) {
    const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("list");
    const focused = document.activeElement?.closest("#list") && document.activeElement.id;
    fresh.querySelector("#tools").open = byId("tools").open;
    version = fresh.dataset.version;
    byId("list").replaceWith(fresh);
    draw();
    if (focused) byId(focused)?.focus({ preventScroll: true });
  }

  // The service worker answers from this cache when there is no signal, and empties it at sign-out.
  async function keep(html) {
    const cache = await window.caches?.open(CACHE);
    if (!cache) return;
    await cache.put(address, new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
    const parts = document.querySelectorAll("link[rel=stylesheet], link[rel=icon], script[src], use");
    const assets = [...parts].map((part) => (part.getAttribute("href") ?? part.src).split("#")[0]);
    assetsKept ??= cache.addAll([...new Set(assets)]).then(
      () => document.documentElement.setAttribute("data-kept", ""),
      () => (assetsKept = undefined),
    );
  }

  async function refresh() {
    const sent = changesHere().filter((change) => change.sent);
    const answer = await fetch(address, {
      headers: { "List-Version": sent.length ? "" : version },
      redirect: "manual",
      signal: AbortSignal.timeout(15000),
    });
    if (answer.type === "opaqueredirect" || answer.status === 404) {
      // Signed out, or the list was deleted. The server's own page says which.
      await window.caches?.open(CACHE).then((cache) => cache.delete(address));
      // An error page has no scripts, and could not show the typed words that had nowhere to go.
      const wordsLeft = queue.all().some((change) => change.text && !change.sent);
      location.replace(wordsLeft && answer.status === 404 ? "/lists" : address);
    } else if (answer.status === 200) {
      const html = await answer.text();
      await keep(html).catch(() => {});
      if (Date.now() - lastTouch < STILL_MS) return;
      sent.forEach((change) => queue.drop(change));
      show(html);
    } else if (answer.status !== 204) {
      throw new Error(answer.statusText);
    }
  }

  async function sync() {
    if (busy) return;
    busy = true;
    clearTimeout(timer);
    try {
      const allSent = await queue.send(byId("lines").elements.csrfmiddlewaretoken.value);
      if (!allSent) version = ""; // A new page brings a new CSRF token.
      if (!document.hidden) await refresh();
      if (problem && byId("trouble").textContent === NEEDS_SIGNAL) say("");
      problem = allSent || !waitingHere().length ? "" : "The server is not taking changes.";
    } catch {
      problem = "No connection.";
    }
    busy = false;
    draw();
    const pause = problem || !changesHere().length || document.hidden ? POLL_MS : waitingHere().length ? 0 : STILL_MS;
    timer = setTimeout(sync, pause);
  }

  function changed() {
    say("");
    draw();
    sync();
  }

  function tap(button) {
    const checked = button.getAttribute("aria-checked") !== "true";
    const addition = queue.find(button.id);
    if (addition) queue.save({ ...addition, ticked: checked, tappedAt: Date.now() });
    const item = addition ? addition.item : Number(button.value);
    if (item) queue.add({ list, item, fields: button.name === "need" ? { on_hand: false } : { checked } });
    changed();
  }

  async function copy(button) {
    const box = byId("as-text");
    let copied = true;
    try {
      await navigator.clipboard.writeText(box.value);
    } catch {
      // Over plain HTTP there is no clipboard object.
      box.select();
      copied = document.execCommand("copy");
    }
    button.textContent = byId("announcer").textContent = copied ? "Copied" : "Copy it from the box";
  }

  // With no service worker to catch it, a link that fails costs the page, which cannot be opened again.
  const isRiskyToLeave = () => Boolean(problem) || !navigator.serviceWorker;

  async function ifReachable(leave) {
    const probe = { headers: { "List-Version": version }, redirect: "manual", signal: AbortSignal.timeout(4000) };
    const answer = await fetch(address, probe).catch(() => null);
    if (answer && answer.status < 500) leave();
    else say(NEEDS_SIGNAL);
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest('a[href^="/"]');
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || !isRiskyToLeave()) return;
    event.preventDefault();
    ifReachable(() => location.assign(link.href));
  });

  document.addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    if (event.defaultPrevented || !isRiskyToLeave()) return;
    event.preventDefault();
    // The list may be drawn again meanwhile, so a copy of the form is what goes.
    const twin = Object.assign(document.createElement("form"), { method: form.method, hidden: true });
    twin.action = submitter?.getAttribute("formaction") ?? form.action;
    for (const [name, value] of new FormData(form, submitter)) {
      twin.append(Object.assign(document.createElement("input"), { name, value }));
    }
    ifReachable(() => document.body.appendChild(twin).submit());
  });

  document.addEventListener("pointerdown", () => (lastTouch = Date.now()));
  document.addEventListener("click", (event) => {
    const button = event.target.closest("#list button");
    if (button?.id === "copy") copy(button);
    else if (button?.id === "put-away" && (problem || waitingHere().length)) {
      event.preventDefault();
      say("The pantry needs a connection, and every tick sent. Try again in a moment.");
    } else if (button?.id === "replace-conflicts" && problem) {
      event.preventDefault();
      say("Replacing meals needs a connection. Try again when the signal is back.");
    } else if (button?.matches(".tick, [name=need]")) {
      event.preventDefault();
      tap(button);
    }
  });

  byId("add").addEventListener("submit", (event) => {
    event.preventDefault();
    const text = byId("text").value.trim();
    byId("text").value = "";
    if (!text) return;
    queue.add({ list, text });
    byId("announcer").textContent = `Added ${text}.`;
    changed();
  });

  addEventListener("online", sync);
  document.addEventListener("visibilitychange", sync);
  navigator.serviceWorker?.register(byId("list").dataset.worker).catch(() => {});
  draw();
  sync();
})();

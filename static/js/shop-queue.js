// Changes to shopping lists, kept on this device until the server has them.
// Each has a storage key of its own, so two tabs never overwrite each other's.

class ShopQueue {
  static REFUSALS = [400, 404, 409, 413];
  static SENT_KEPT_MS = 30 * 24 * 60 * 60 * 1000;

  constructor(household, openList) {
    this.household = household;
    this.openList = openList;
    this.unsaved = new Map(); // For a browser whose storage is full or switched off.
  }

  // Another household's changes stay on the device, unseen, until it signs in again.
  all() {
    const changes = new Map();
    try {
      for (const name of Object.keys(localStorage).filter((name) => name.startsWith("shop:"))) {
        const change = { ...JSON.parse(localStorage[name]), list: name.split(":")[1] };
        if (change.household === this.household || change.list === this.openList) changes.set(change.key, change);
      }
    } catch {}
    return [...new Map([...changes, ...this.unsaved]).values()].sort((a, b) => a.place - b.place);
  }

  find(key) {
    return this.all().find((change) => change.key === key);
  }

  waiting() {
    return this.all().filter((change) => !change.sent && !change.refusal);
  }

  // Either {list, text}, or {list, item, fields}.
  add(change) {
    this.save({ at: Date.now(), place: (this.all().at(-1)?.place ?? 0) + 1, ...change, key: newKey() });
  }

  save(change) {
    try {
      localStorage[`shop:${change.list}:${change.key}`] = JSON.stringify({ ...change, household: this.household });
      this.unsaved.delete(change.key);
    } catch {
      this.unsaved.set(change.key, change);
    }
  }

  drop(change) {
    this.unsaved.delete(change.key);
    try {
      localStorage.removeItem(`shop:${change.list}:${change.key}`);
    } catch {}
  }

  // A sent change stays until its list is next shown, since the copy kept for no signal lacks it.
  dropOld() {
    const isOld = (change) => change.sent && Date.now() - change.at > ShopQueue.SENT_KEPT_MS;
    for (const change of this.all().filter(isOld)) this.drop(change);
  }

  // Sends in order, and says whether all went. Signing in ends a page's token, so a tab left open sends
  // nothing under the next login. Tabs take turns; plain HTTP has no locks, and relies on the keys alone.
  async send(csrfToken) {
    if (!this.waiting().length) return true;
    const work = () => this.sendInOrder(csrfToken);
    return navigator.locks ? navigator.locks.request("shop", { signal: AbortSignal.timeout(30000) }, work) : work();
  }

  async sendInOrder(csrfToken) {
    const stuck = new Set(); // One list's trouble does not hold up another's changes.
    for (let change; (change = this.waiting().find(({ list }) => !stuck.has(list))); ) {
      const started = Date.now();
      const answer = await this.request(change, csrfToken);
      if (answer.ok) {
        this.settle(change, await answer.json(), Date.now() - started);
      } else if (ShopQueue.REFUSALS.includes(answer.status)) {
        // Only Mealplanner's own refusal is final. A proxy's page is not JSON, and throws.
        const { message } = (await answer.json()).error;
        this.refuse(change, answer.status === 404 ? "The list has been deleted." : message);
      } else {
        stuck.add(change.list);
      }
    }
    return !stuck.size;
  }

  request({ list, key, at, text, ticked, item, fields }, csrfToken) {
    const what = text ? { text, checked: Boolean(ticked) } : fields;
    // A clock that was set right meanwhile must not get the change refused.
    const seconds = Math.min(Math.max(0, Date.now() - at) / 1000, 1e8);
    return fetch(`/api/grocery-lists/${list}/items${text ? "" : `/${item}`}`, {
      method: text ? "POST" : "PATCH",
      headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken, "Idempotency-Key": key },
      body: JSON.stringify({ ...what, seconds_ago: seconds }),
      signal: AbortSignal.timeout(15000),
    });
  }

  settle(change, stored, delay) {
    const latest = this.find(change.key);
    if (!latest || latest.sent) return; // Another tab got there first.
    this.save({ ...latest, item: stored.id, sent: true });
    // It was tapped after the server took it.
    if (latest.tappedAt && latest.ticked !== stored.checked) {
      this.add({ list: change.list, item: stored.id, fields: { checked: latest.ticked }, at: latest.tappedAt });
    }
    // The server dates a change late by its journey, which must not let it beat one that followed.
    for (const later of this.waiting().filter((later) => later.text || later.item === stored.id)) {
      this.save({ ...later, at: Math.max(later.at, change.at + delay) });
    }
  }

  // Typed words stay, with the reason, until someone has seen them.
  refuse(change, refusal) {
    if (!change.text) {
      this.drop(change);
      say(`A change to a shopping list was not saved. ${refusal}`);
    } else if (this.find(change.key)) {
      this.save({ ...change, refusal });
    }
  }

  refused() {
    return this.all().filter((change) => change.refusal);
  }
}

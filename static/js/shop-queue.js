// Changes to one list, kept on this device until the server has them.
// Each has a storage key of its own, so two tabs never overwrite each other's.

class ShopQueue {
  constructor(listId) {
    this.prefix = `shop:${listId}:`;
    this.api = `/api/grocery-lists/${listId}/items`;
    this.unsaved = new Map(); // For a browser whose storage is full or switched off.
  }

  all() {
    const changes = new Map();
    try {
      for (const name of Object.keys(localStorage).filter((name) => name.startsWith(this.prefix))) {
        const change = JSON.parse(localStorage[name]);
        changes.set(change.key, change);
      }
    } catch {}
    return [...new Map([...changes, ...this.unsaved]).values()].sort((a, b) => a.place - b.place);
  }

  find(key) {
    return this.all().find((change) => change.key === key);
  }

  waiting() {
    return this.all().filter((change) => !change.sent);
  }

  // Either {text}, or {item, fields}.
  add(change) {
    // crypto.randomUUID is missing over plain HTTP.
    const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
    this.save({ ...change, key, at: Date.now(), place: (this.all().at(-1)?.place ?? 0) + 1 });
  }

  save(change) {
    try {
      localStorage[this.prefix + change.key] = JSON.stringify(change);
      this.unsaved.delete(change.key);
    } catch {
      this.unsaved.set(change.key, change);
    }
  }

  drop(change) {
    this.unsaved.delete(change.key);
    try {
      localStorage.removeItem(this.prefix + change.key);
    } catch {}
  }

  // Sends in order, and says whether all went. A change stays, marked as sent, until a page that shows it is here.
  async send(csrfToken, onRefusal) {
    for (let change; (change = this.waiting()[0]); ) {
      const started = Date.now();
      const answer = await this.request(change, csrfToken);
      if (answer.ok) {
        this.settle(change, (await answer.json()).id, Date.now() - started);
      } else if ([400, 404, 409, 413].includes(answer.status)) {
        // Only Mealplanner's own refusal is final. A proxy's page is not JSON, and throws.
        const { message } = (await answer.json()).error;
        this.drop(change);
        onRefusal(change, message);
      } else {
        return false;
      }
    }
    return true;
  }

  request({ key, at, text, item, fields }, csrfToken) {
    const body = text ? { text } : { ...fields, seconds_ago: Math.max(0, Date.now() - at) / 1000 };
    return fetch(text ? this.api : `${this.api}/${item}`, {
      method: text ? "POST" : "PATCH",
      headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken, "Idempotency-Key": key },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(15000),
    });
  }

  settle(change, item, delay) {
    const latest = this.find(change.key) ?? change;
    this.save({ ...latest, item, sent: true });
    if (latest.text && latest.ticked) this.add({ item, fields: { checked: true } });
    // The server dates a tick late by its journey, which must not let it beat the untick that followed.
    for (const later of this.waiting().filter((later) => later.item === item)) {
      this.save({ ...later, at: Math.max(later.at, change.at + delay) });
    }
  }
}

// On every page: sends the changes that wait on this device, and shows the typed items that were refused.

const shopQueue = new ShopQueue(
  document.currentScript.dataset.household,
  document.querySelector("#list[data-worker]")?.dataset.id,
);
const NEEDS_SIGNAL = "That needs a connection. Try again when you have a signal.";

function showRefusedItems() {
  const refused = shopQueue.refused();
  const keys = refused.map(({ key }) => key).join();
  const shown = document.getElementById("refused");
  if ((shown?.dataset.keys ?? "") === keys) return;
  shown?.remove();
  if (!keys) return;

  const make = (tag, properties, ...children) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  };
  const settle = (list) => () => {
    for (const change of refused.filter(({ key }) => shopQueue.find(key))) {
      if (list) shopQueue.add({ list, text: change.text, ticked: change.ticked });
      shopQueue.drop(change);
    }
    showRefusedItems();
  };
  const button = (words, list) => make("button", { className: "button", onclick: settle(list) }, words);
  const choices = make("p", { className: "row" }, button("Dismiss"));
  if (shopQueue.openList) choices.prepend(button("Add to this list", shopQueue.openList));
  else choices.append("Or open a list, to add them there.");
  const lines = make("ul", {}, ...refused.map(({ text, refusal }) => make("li", {}, `“${text}” was not added. ${refusal}`)));
  const body = make("div", { className: "stack tight" }, lines, choices);
  const notice = make("div", { id: "refused", className: "messages notice warning", role: "alert" }, body);
  notice.dataset.keys = keys;
  document.getElementById("main").prepend(notice);
}

(() => {
  const RETRY_MS = 5000;
  const { csrf } = document.currentScript.dataset;
  let timer;

  async function send() {
    clearTimeout(timer);
    // A server that answers and says no is asked less often than one that cannot be reached.
    const pause = await shopQueue.send(csrf).then(() => 12 * RETRY_MS, () => RETRY_MS);
    showRefusedItems();
    clearTimeout(timer);
    if (shopQueue.waiting().length) timer = setTimeout(send, pause);
  }

  // The service worker kept this page in place of one that could not be fetched.
  navigator.serviceWorker?.addEventListener("message", () => say(NEEDS_SIGNAL));
  addEventListener("storage", showRefusedItems);
  shopQueue.dropOld();
  if (shopQueue.openList) return; // The list sends for itself, and shows what came of it.
  addEventListener("online", send);
  document.addEventListener("visibilitychange", send);
  send();
})();

// Small comforts. Every form works without them.

const trouble = document.getElementById("trouble");

function say(sentence) {
  trouble.textContent = sentence;
  trouble.hidden = !sentence;
}

// crypto.randomUUID is missing over plain HTTP.
function newKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

// A form that stays on the page has been answered, so its next sending is a new action.
document.addEventListener("htmx:afterRequest", ({ detail: { successful, requestConfig } }) => {
  const key = requestConfig.elt.closest("form")?.elements.form_key;
  if (key && successful && requestConfig.verb !== "get") key.value = newKey();
});

// Back may bring a page from the browser's cache as it first came, with old meals and keys that are spent.
const changedInPlace = `changed:${location.pathname}${location.search}`;
document.addEventListener("htmx:beforeSend", ({ detail: { requestConfig } }) => {
  if (requestConfig.verb !== "get") sessionStorage.setItem(changedInPlace, "yes");
});
if (sessionStorage.getItem(changedInPlace)) {
  sessionStorage.removeItem(changedInPlace);
  if (performance.getEntriesByType("navigation")[0].type === "back_forward") location.reload();
}

document.addEventListener("htmx:sendError", () => say("The server cannot be reached. Check your connection."));
document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  const plain = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  say(plain ? xhr.responseText : "That did not work. Reload the page and try again.");
});
document.addEventListener("htmx:afterSettle", () => {
  say("");
  // A live region that is swapped out is not read aloud, so its text is copied to one that stays.
  const news = document.querySelector("[data-announce]")?.textContent ?? "";
  const announcer = document.getElementById("announcer");
  if (announcer.textContent !== news) announcer.textContent = news;
});

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) {
    event.preventDefault();
    event.stopPropagation();
  }
}, { capture: true });

// A second tap would make the browser drop the first answer, and with it the cookie of the new login.
let passwordSentAt = -Infinity;
document.addEventListener("submit", (event) => {
  if (!event.target.querySelector("[type=password]")) return;
  if (event.timeStamp - passwordSentAt < 3000) event.preventDefault();
  else passwordSentAt = event.timeStamp;
});

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-print]")) print();
  if (!event.target.closest(".menu")) document.querySelector(".menu")?.removeAttribute("open");
});

for (const input of document.querySelectorAll("[data-time-zone]")) {
  input.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
}

document.querySelector("[aria-invalid]")?.closest("details")?.setAttribute("open", "");
document.querySelector("[aria-invalid]")?.focus();

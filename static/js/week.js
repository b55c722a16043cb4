// Moving meals by drag or keyboard, and the chat's message box.

const board = document.querySelector(".board");
const messageForm = document.getElementById("say");
let dragged = null;

// A place is a meal, or an empty day of the calendar.
function move(meal, place) {
  const { slot, date } = place.dataset;
  const landed = slot ? `#open-${slot}` : `#day-${date} .cover`;
  htmx.ajax("POST", meal.dataset.move, { source: board, values: slot ? { to_slot: slot } : { to_date: date } })
    .then(() => board.querySelector(landed)?.focus());
}

function placeUnder(event) {
  const place = event.target.closest?.("[data-slot], [data-date]");
  return dragged && place !== dragged ? place : null;
}

function markPlace(place) {
  board.querySelector(".landing")?.classList.remove("landing");
  place?.classList.add("landing");
}

board.addEventListener("dragstart", (event) => {
  dragged = event.target.closest?.("[data-move]");
  if (dragged) event.dataTransfer.setData("text/plain", dragged.querySelector("h3").textContent);
});
board.addEventListener("dragover", (event) => {
  markPlace(placeUnder(event));
  if (placeUnder(event)) event.preventDefault();
});
board.addEventListener("drop", (event) => {
  if (!placeUnder(event)) return;
  event.preventDefault();
  move(dragged, placeUnder(event));
});
board.addEventListener("dragend", () => {
  markPlace(null);
  dragged = null;
});

board.addEventListener("keydown", (event) => {
  const meal = event.target.closest("[data-move]");
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!meal || !step || !event.altKey) return;
  event.preventDefault();
  const alike = [...board.querySelectorAll(`[data-meal="${meal.dataset.meal}"], [data-date]`)];
  const target = alike[alike.indexOf(meal) + step];
  if (target) move(meal, target);
});

// The latest reply lies over the week, so it gives way at the first touch elsewhere.
document.addEventListener("pointerdown", (event) => {
  if (event.target.closest(".chat")) return;
  // A page that got shorter now would slide from under the finger, and the press would miss.
  board.style.minHeight = `${board.offsetHeight}px`;
  document.getElementById("talk").classList.remove("lively");
});
document.addEventListener("click", () => board.style.removeProperty("min-height"));

let awaitingReply = false;
board.addEventListener("htmx:afterSettle", () => {
  if (!awaitingReply || document.getElementById("week").hasAttribute("hx-get")) return;
  awaitingReply = false;
  board.querySelector(".meal.changed")?.scrollIntoView({ block: "nearest" });
});

// The box empties as the message leaves, and gets it back if it could not be sent.
let sent = "";
messageForm.addEventListener("htmx:beforeSend", () => {
  awaitingReply = true;
  sent = messageForm.message.value;
  messageForm.message.value = "";
});
messageForm.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!detail.successful) messageForm.message.value ||= sent;
});

// Moving meals by drag or keyboard, and showing the one that a message changed.

const board = document.querySelector(".board");
let dragged = null;

// A place is a meal, or an empty day of the calendar.
function move(meal, place) {
  const { slot, date } = place.dataset;
  const landed = slot ? `#open-${slot}` : `#day-${date} .cover`;
  const values = { form_key: newKey(), ...(slot ? { to_slot: slot } : { to_date: date }) };
  htmx.ajax("POST", meal.dataset.move, { source: board, values })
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

let awaitingReply = false;
board.querySelector(".chat").addEventListener("htmx:beforeSend", () => (awaitingReply = true));
board.addEventListener("htmx:afterSettle", () => {
  if (!awaitingReply || document.getElementById("week").hasAttribute("hx-get")) return;
  awaitingReply = false;
  board.querySelector(".meal.changed")?.scrollIntoView({ block: "nearest" });
});

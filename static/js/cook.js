// Cook mode: ticks and timers that survive a reload or a change of servings, and a screen that stays on.

// The second tap of a double tap may land on the bar that the first one opened.
const DOUBLE_TAP_MS = 600;
const MOST_RINGS = 60;

const place = `cook:${location.pathname}`;
const state = JSON.parse(sessionStorage.getItem(place)) ?? { ticked: [], timers: [] };
const byId = (id) => document.getElementById(id);
const boxes = () => [...document.querySelectorAll(".tickable input")];
const stoppers = new Map();
let sound = null;
let lock = null;
let lastStart = -Infinity;

function save() {
  state.ticked = boxes().filter((box) => box.checked).map((box) => box.id);
  sessionStorage.setItem(place, JSON.stringify(state));
}

function clock(seconds) {
  const two = (number) => String(Math.floor(number)).padStart(2, "0");
  const hours = Math.floor(seconds / 3600);
  return `${hours ? `${hours}:` : ""}${two((seconds % 3600) / 60)}:${two(seconds % 60)}`;
}

// A page may make sound only after a tap, and a reload or a phone call takes that leave away.
function prepareSound() {
  if (!state.timers.length) return;
  if (!sound) {
    // Otherwise an iPhone in Silent Mode mutes the alarm.
    if (navigator.audioSession) navigator.audioSession.type = "playback";
    sound = new AudioContext();
    sound.addEventListener("statechange", askForSound);
  }
  sound.resume();
  // A context that is allowed to start takes a moment to say so.
  setTimeout(askForSound, DOUBLE_TAP_MS);
}

function askForSound() {
  byId("allow-sound").hidden = sound.state === "running";
}

function ring() {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(300);
  const tone = new OscillatorNode(sound, { frequency: 880 });
  tone.connect(new GainNode(sound, { gain: 0.3 })).connect(sound.destination);
  tone.start();
  tone.stop(sound.currentTime + 0.25);
}

function show(timer) {
  const row = byId("timer").content.firstElementChild.cloneNode(true);
  row.querySelector("strong").textContent = timer.name;
  row.querySelector("small").textContent = timer.place;
  row.querySelector("button").ariaLabel = `Stop the timer for ${timer.name}`;
  let rings = 0;
  // Counted from the clock, because a browser slows the intervals of a page that is out of sight.
  const tick = () => {
    const left = Math.ceil((timer.ends - Date.now()) / 1000);
    row.querySelector("b").textContent = left > 0 ? clock(left) : "Done";
    if (left > 0) return;
    if (!row.classList.contains("ringing")) byId("announcer").textContent = `${timer.name}: time is up`;
    row.classList.add("ringing");
    // Only rings that can be heard are counted, so a timer that ended in silence still gets its turn.
    if (sound?.state === "running" && rings++ < MOST_RINGS) ring();
  };
  const interval = setInterval(tick, 1000);
  stoppers.set(timer, () => {
    clearInterval(interval);
    row.remove();
    stoppers.delete(timer);
    state.timers = state.timers.filter((other) => other !== timer);
    save();
    restore();
  });
  row.querySelector("button").addEventListener("click", () => isSecondTap() || stoppers.get(timer)());
  byId("running").append(row);
  tick();
}

const isSecondTap = () => performance.now() - lastStart < DOUBLE_TAP_MS;

// A button has one timer. Once that has rung, the button starts it again, as for a second batch.
function start({ id, dataset }) {
  const earlier = state.timers.find((timer) => timer.id === id);
  if (earlier?.ends > Date.now()) return;
  stoppers.get(earlier)?.();
  const timer = { id, name: dataset.name, place: dataset.place, ends: Date.now() + dataset.seconds * 1000 };
  lastStart = performance.now();
  state.timers.push(timer);
  save();
  show(timer);
  restore();
}

// Browsers offer this only over HTTPS or on localhost, and take it back when the page is hidden.
// Safari grants the first one only after a tap.
async function stayAwake() {
  if (!navigator.wakeLock || document.hidden || lock?.released === false) return;
  lock = await navigator.wakeLock.request("screen").catch(() => null);
  lock?.addEventListener("release", showAwake);
  showAwake();
}

function showAwake() {
  const isOn = lock?.released === false;
  byId("awake").hidden = !isOn;
  byId("keep-awake").hidden = isOn;
}

function restore() {
  for (const box of boxes()) box.checked = state.ticked.includes(box.id);
  for (const button of document.querySelectorAll("[data-seconds]")) {
    button.classList.toggle("counting", state.timers.some((timer) => timer.id === button.id));
  }
}

function wake() {
  prepareSound();
  stayAwake();
}

document.addEventListener("change", ({ target }) => target.matches(".tickable input") && save());
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-seconds]");
  if (button) start(button);
  wake();
});
document.addEventListener("htmx:afterSettle", restore);
document.addEventListener("htmx:afterSwap", restore);
document.addEventListener("visibilitychange", wake);
new ResizeObserver(([{ target }]) => {
  document.documentElement.style.setProperty("--timer-bar", `${target.offsetHeight}px`);
}).observe(byId("timer-bar"));
restore();
state.timers.forEach(show);
wake();

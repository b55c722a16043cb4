// Cook mode: ticks and timers that survive a reload or a change of servings, and a screen that stays on.

const place = `cook:${location.pathname}`;
const state = JSON.parse(sessionStorage.getItem(place)) ?? { ticked: [], timers: [] };
const running = document.getElementById("running");
const boxes = () => [...document.querySelectorAll(".tickable input")];
let sound = null;

function save() {
  state.ticked = boxes().filter((box) => box.checked).map((box) => box.id);
  sessionStorage.setItem(place, JSON.stringify(state));
}

function clock(seconds) {
  const two = (number) => String(Math.floor(number)).padStart(2, "0");
  const hours = Math.floor(seconds / 3600);
  return `${hours ? `${hours}:` : ""}${two((seconds % 3600) / 60)}:${two(seconds % 60)}`;
}

function ring() {
  navigator.vibrate?.(300);
  if (!sound) return;
  const tone = new OscillatorNode(sound, { frequency: 880 });
  tone.connect(new GainNode(sound, { gain: 0.3 })).connect(sound.destination);
  tone.start();
  tone.stop(sound.currentTime + 0.25);
}

function show(timer) {
  const row = document.getElementById("timer").content.firstElementChild.cloneNode(true);
  row.querySelector("span").textContent = timer.name;
  // Counted from the clock, because a browser slows the intervals of a page that is out of sight.
  const tick = () => {
    const left = Math.ceil((timer.ends - Date.now()) / 1000);
    row.querySelector("b").textContent = left > 0 ? clock(left) : "Done";
    if (left > 0) return;
    if (!row.classList.contains("ringing")) document.getElementById("announcer").textContent = `${timer.name}: time is up`;
    row.classList.add("ringing");
    if (left > -60) ring();
  };
  const interval = setInterval(tick, 1000);
  row.querySelector("button").addEventListener("click", () => {
    clearInterval(interval);
    row.remove();
    state.timers = state.timers.filter((other) => other !== timer);
    save();
  });
  running.append(row);
  tick();
}

async function stayAwake() {
  const badge = document.getElementById("awake");
  // Browsers offer this only over HTTPS or on localhost, and take it back when the page is hidden.
  const lock = document.hidden ? null : await navigator.wakeLock?.request("screen").catch(() => null);
  badge.hidden = !lock;
  lock?.addEventListener("release", () => { badge.hidden = true; });
}

function tickAgain() {
  for (const box of boxes()) box.checked = state.ticked.includes(box.id);
}

document.addEventListener("change", ({ target }) => target.matches(".tickable input") && save());
document.addEventListener("click", ({ target }) => {
  // A page may make sound only after a touch.
  sound ??= new AudioContext();
  const asked = target.closest("[data-seconds]")?.dataset;
  if (!asked) return;
  const timer = { name: asked.name, ends: Date.now() + asked.seconds * 1000 };
  state.timers.push(timer);
  save();
  show(timer);
});
document.addEventListener("htmx:afterSwap", tickAgain);
document.addEventListener("visibilitychange", stayAwake);
tickAgain();
state.timers.forEach(show);
stayAwake();

// The chat's message box, and the talk above it.

const chat = document.querySelector(".chat");
const messageForm = document.getElementById("say");

// The latest reply lies over the page, so it gives way at the first touch elsewhere.
document.addEventListener("pointerdown", (event) => {
  if (event.target.closest(".chat")) return;
  // A page that got shorter now would slide from under the finger, and the press would miss.
  chat.parentElement.style.minHeight = `${chat.parentElement.offsetHeight}px`;
  document.getElementById("talk").classList.remove("lively");
});
document.addEventListener("click", () => chat.parentElement.style.removeProperty("min-height"));

// The box empties as the message leaves, and gets it back if it could not be sent.
let sent = "";
messageForm.addEventListener("htmx:beforeSend", () => {
  sent = messageForm.message.value;
  messageForm.message.value = "";
});
messageForm.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!detail.successful) messageForm.message.value ||= sent;
});

// A pressed choice is drawn away with its question, and would take the keyboard's place with it.
chat.addEventListener("htmx:beforeSend", ({ target }) => {
  if (target.matches(".choices")) document.getElementById("talk").focus();
});

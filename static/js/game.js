// Turns buttons, taps and keys into the forms' own fields. The rules are all on the server.
import { $, announce, isTyping, localDate } from "./site.js";
import { isPlaying, send } from "./turns.js";

// By position on the keyboard, whatever the key is labelled.
const KEYS = {
  NW: ["KeyQ", "Numpad7"],
  N: ["KeyW", "Numpad8", "ArrowUp"],
  NE: ["KeyE", "Numpad9"],
  W: ["KeyA", "Numpad4", "ArrowLeft"],
  E: ["KeyD", "Numpad6", "ArrowRight"],
  SW: ["KeyZ", "Numpad1"],
  S: ["KeyX", "KeyS", "Numpad2", "ArrowDown"],
  SE: ["KeyC", "Numpad3"],
};
const LONG_PRESS = 450;

let isFlagging = false;
let press = {};

const steer = (direction) => send(isFlagging ? { direction, do: "flag" } : { direction });
const cellAt = (event) => isPlaying() && event.target.closest("#board td");
const actOn = (cell, action) =>
  send({ do: action, row: cell.parentNode.sectionRowIndex, column: cell.cellIndex - 1 });

function showFlagging() {
  isFlagging &&= isPlaying();
  $("#flagging")?.setAttribute("aria-pressed", isFlagging);
}

function toggleFlagging() {
  isFlagging = !isFlagging;
  showFlagging();
  const message = isFlagging
    ? "Flag mode: tap a cell, or a direction, to flag it."
    : "Flag mode is off.";
  $("#status").textContent = message;
  announce(message);
}

addEventListener("turn", showFlagging);

$("#game").addEventListener("submit", (event) => {
  event.preventDefault();
  const fields = Object.fromEntries(new FormData(event.target));
  const { name, value } = event.submitter;
  if (name === "direction") steer(value);
  else send(name ? { ...fields, [name]: value } : fields);
});

$("#game").addEventListener("click", (event) => {
  const cell = cellAt(event);
  if (cell && !press.hasFlagged) actOn(cell, isFlagging ? "flag" : "drive");
  if (event.target.id === "flagging") toggleFlagging();
  press = {};
});

// A long press is a contextmenu event on Android and nothing on iOS, so a timer backs it up.
function flagOnce(cell) {
  if (!press.hasFlagged) actOn(cell, "flag");
  press.hasFlagged = true;
}

addEventListener("pointerdown", (event) => {
  clearTimeout(press.timer);
  const cell = $("#flagging") && event.pointerType !== "mouse" && cellAt(event);
  press = { timer: cell && setTimeout(flagOnce, LONG_PRESS, cell) };
});
for (const type of ["pointerup", "pointercancel"]) {
  addEventListener(type, () => clearTimeout(press.timer));
}
addEventListener("contextmenu", (event) => {
  const cell = $("#flagging") && cellAt(event);
  if (!cell) return;
  event.preventDefault();
  flagOnce(cell);
});

function actionFor(code) {
  const direction = Object.keys(KEYS).find((name) => KEYS[name].includes(code));
  if (direction) return () => steer(direction);
  if (code === "Escape" && isFlagging) return toggleFlagging;
  return $("#hint") && { KeyH: () => send({ do: "hint" }), KeyF: toggleFlagging }[code];
}

addEventListener("keydown", (event) => {
  // A held Enter would click the focused button over and over.
  if (event.repeat && event.key === "Enter") event.preventDefault();
  const action = $("#keys").checked && isPlaying() && !isTyping(event) && actionFor(event.code);
  if (!action) return;
  event.preventDefault();
  if (!event.repeat) action();
});

try {
  $("#keys").checked = localStorage.keys !== "off";
  $("#keys").onchange = ({ target }) => (localStorage.keys = target.checked ? "on" : "off");
} catch {
  // Storage is blocked, so the choice lasts for this page only.
}

navigator.keyboard?.getLayoutMap().then(
  (layout) => {
    for (const key of document.querySelectorAll("[data-key]")) {
      key.textContent = layout.get(key.dataset.key)?.toUpperCase() ?? key.textContent;
    }
  },
  () => {},
);

// A bookmark of /daily got UTC's date.
if (new URLSearchParams(location.search).has("zone")) {
  if ($("h1").dataset.day === localDate()) history.replaceState(null, "", location.pathname);
  else location.replace(`${$("h1").dataset.todays}?today=${localDate()}`);
}

// Flagging: by flag mode, a right click or a hold.
import { actOn, cellAt, controls } from "./drive.js";
import { $, announce } from "./site.js";
import { isPlaying, say } from "./turns.js";

// A touch that lasts longer than a tap but less than a hold was a change of mind.
const TAP = 220;
const HOLD = 450;

let press = {};

function showFlagging() {
  controls.isFlagging &&= isPlaying();
  $("#flagging")?.setAttribute("aria-pressed", controls.isFlagging);
  $("#game").classList.toggle("flagging", controls.isFlagging);
}

function toggleFlagging() {
  controls.isFlagging = !controls.isFlagging;
  showFlagging();
  const on = "Flag mode: tap a cell, or a direction, to flag it.";
  const message = controls.isFlagging ? on : "Flag mode is off.";
  if (!$("[data-hint]")) say(message);
  announce(message);
}

addEventListener("turn", showFlagging);
controls.keys.KeyF = toggleFlagging;
controls.keys.Escape = () => controls.isFlagging && toggleFlagging();

function letGo() {
  clearTimeout(press.timer);
  press.cell?.classList.remove("held");
}

// A hold is a contextmenu event on Android and nothing on iOS, so a timer backs it up.
function flagOnce(cell) {
  letGo();
  if (!press.isSpent) actOn(cell, "flag");
  press.isSpent = true;
}

addEventListener("pointerdown", (event) => {
  letGo();
  press = {};
  if (event.pointerType === "mouse" || controls.isFlagging) return;
  const cell = cellAt(event);
  if (!cell?.matches("[data-flag], [data-cell=unknown]:not([data-count])")) return;
  cell.classList.add("held");
  press = { cell, since: event.timeStamp, timer: setTimeout(flagOnce, HOLD, cell) };
});

addEventListener("pointercancel", letGo);
addEventListener("pointerup", (event) => {
  letGo();
  press.isSpent ||= event.timeStamp - press.since > TAP;
});

addEventListener("contextmenu", (event) => {
  const cell = cellAt(event);
  if (!cell) return;
  event.preventDefault();
  flagOnce(cell);
});

// While capturing, so that it comes before the click that would drive.
addEventListener(
  "click",
  (event) => {
    if (press.isSpent && cellAt(event)) event.stopPropagation();
    if (event.target.closest("#flagging")) toggleFlagging();
    press = {};
  },
  true,
);

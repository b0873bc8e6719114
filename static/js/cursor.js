// A cursor on the board, so that a keyboard reaches any cell as a tap does. It is the focus.
import { car, toward } from "./board.js";
import { actOn, cellAt, controls, directionOf } from "./drive.js";
import { $, focusOn } from "./site.js";

// The board is one tab stop.
function moveTo(cell, takesFocus) {
  const old = $("#board [tabindex]");
  cell.tabIndex = 0;
  if (takesFocus) focusOn(cell);
  if (old !== cell) old?.removeAttribute("tabindex");
}

// Not before Tab is pressed: Chrome pulls a nearby touch towards whatever can take focus.
addEventListener("keydown", (event) => event.key === "Tab" && !cellAt(event) && moveTo(car()));
controls.keys.KeyB = () => moveTo(car(), true);

$("#game").addEventListener("keydown", (event) => {
  const cell = cellAt(event);
  if (!cell || event.ctrlKey || event.altKey || event.metaKey) return;
  const direction = directionOf(event.code);
  const tap = () => actOn(cell, controls.tool);
  const leave = () => focusOn($("#status"));
  const keys = {
    Enter: tap,
    NumpadEnter: tap,
    Space: tap,
    KeyF: () => actOn(cell, "flag"),
    KeyP: () => actOn(cell, "mark"),
    KeyB: leave,
    Escape: leave,
  };
  const action = direction ? () => moveTo(toward(cell, direction) ?? cell, true) : keys[event.code];
  if (!action) return;
  event.preventDefault();
  if (direction || !event.repeat) action();
});

// A click must not leave a cursor behind, or the arrows would stop steering the car.
$("#game").addEventListener("mousedown", (event) => {
  if (!cellAt(event)) return;
  event.preventDefault();
  document.activeElement.blur();
});

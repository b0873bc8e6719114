// The editor: keeps the tapped board and the text in step. The server does all the judging.
import { cells, toward } from "./board.js";
import { $, $$, announce } from "./site.js";
import { checkSoon } from "./verdict.js";

const MARKS = { car: "X", home: "^", pothole: "O", visited: "." };
const ARROWS = { ArrowUp: "N", ArrowDown: "S", ArrowLeft: "W", ArrowRight: "E" };
const PLACES = { o: "pothole", x: "car", h: "home" };
const draft = $("#draft");
let tool = "pothole";
let isCarrying = false; // a piece that was picked up from the board, to put down once
let stroke; // where a mouse went down, and what it has drawn since

const cellAt = (event) => event.target.closest("td");
const kindOf = (cell) => cell.dataset.cell;
const isPiece = (kind) => kind === "car" || kind === "home";
const toggled = (cell) => (kindOf(cell) === "pothole" ? "visited" : "pothole");

function chooseTool(kind, carries = false) {
  [tool, isCarrying] = [kind, carries];
  for (const button of $$("[data-tool]")) {
    button.setAttribute("aria-pressed", button.dataset.tool === kind);
  }
}

// Drawn at once. The counts and the fog come with the server's answer.
function show(cell, kind) {
  for (const name of Object.keys(cell.dataset)) delete cell.dataset[name];
  cell.dataset.cell = kind;
  cell.textContent = isPiece(kind) ? MARKS[kind] : "";
  if (kind === "car") cell.dataset.heading = "SE";
}

// The start and home are never lost: one takes the other's place only by swapping.
function place(cell, kind) {
  const was = kindOf(cell);
  if (was === kind || (isPiece(was) && !isPiece(kind))) return;
  if (isPiece(kind)) show($(`td[data-cell=${kind}]`), isPiece(was) ? was : "visited");
  show(cell, kind);
  const marksOf = (row) => [...row.querySelectorAll("td")].map((it) => MARKS[kindOf(it)]).join(" ");
  $("#text").value = $$("#board tbody tr").map(marksOf).join("\n");
  checkSoon();
}

function tap(cell) {
  if (isPiece(tool)) {
    place(cell, tool);
    if (isCarrying) chooseTool("pothole");
  } else if (isPiece(kindOf(cell))) {
    chooseTool(kindOf(cell), true);
    announce("Picked up. Choose its new cell.");
  } else place(cell, toggled(cell));
}

// The board is one tab stop.
function setTabStop(cell) {
  $("#board [tabindex]")?.removeAttribute("tabindex");
  cell.tabIndex = 0;
}
setTabStop(cells()[0]);

$(".tools").addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button) chooseTool(button.dataset.tool);
});

draft.addEventListener("click", (event) => {
  const cell = cellAt(event);
  if (!cell || stroke?.kind) return;
  setTabStop(cell);
  tap(cell);
});

draft.addEventListener("pointerdown", (event) => {
  stroke = event.pointerType === "mouse" && cellAt(event) ? { from: cellAt(event) } : undefined;
});

draft.addEventListener("pointerover", (event) => {
  const cell = cellAt(event);
  if (event.buttons !== 1) stroke = undefined;
  if (!stroke || !cell || (cell === stroke.from && !stroke.kind)) return;
  if (!stroke.kind) {
    const held = kindOf(stroke.from);
    stroke.kind = [held, tool].find(isPiece) ?? toggled(stroke.from);
    if (!isPiece(stroke.kind)) place(stroke.from, stroke.kind);
  }
  // Dragging a piece across potholes does not remove them.
  if (!isPiece(stroke.kind) || kindOf(cell) === "visited") place(cell, stroke.kind);
});

draft.addEventListener("keydown", (event) => {
  const cell = cellAt(event);
  if (!cell || event.ctrlKey || event.altKey || event.metaKey) return;
  const kind = PLACES[event.key.toLowerCase()];
  if (event.key in ARROWS) {
    const next = toward(cell, ARROWS[event.key]) ?? cell;
    next.tabIndex = 0;
    next.focus();
    if (next !== cell) cell.removeAttribute("tabindex");
  } else if (event.key === " " || event.key === "Enter") tap(cell);
  else if (kind) place(cell, isPiece(kind) ? kind : toggled(cell));
  else return;
  event.preventDefault();
});

// The replay player. Each step's changes come with the page, so it only applies them.
import { withMotion } from "./motion.js";
import { $, announce, isTyping } from "./site.js";

const STEP_TIME = 450;
// Browsers refuse to change the address much more often than this.
const ADDRESS_GAP = 120;

const list = $("#steps");
const items = [...list.children];
const last = items.length - 1;
const cells = [...document.querySelectorAll("#board td")];
const palette = JSON.parse(list.dataset.palette);
const says = items.map((item) => item.dataset.says ?? item.firstChild.lastChild.data.trim());
const points = { tracks: list.dataset.tracks.split(" "), trail: list.dataset.trail.split(" ") };

// The whole board at every step, so that a jump costs no more than a step.
const boards = [];
for (const item of items) {
  const board = [...(boards.at(-1) ?? [])];
  for (const [, cell, look] of item.dataset.changes.matchAll(/(\d+):(\d+)/g)) board[cell] = look;
  boards.push(board);
}

let step = items.indexOf($("#steps [aria-current]"));
let playing, addressTimer;

function drawBoard(from) {
  cells.forEach((cell, at) => {
    if (boards[step][at] === boards[from][at]) return;
    const { text, label, data } = palette[boards[step][at]];
    for (const name in cell.dataset) delete cell.dataset[name];
    Object.assign(cell.dataset, data);
    cell.textContent = text;
    cell.setAttribute("aria-label", cell.getAttribute("aria-label").replace(/: .*/, `: ${label}`));
  });
  const letters = document.querySelectorAll("[data-letter]").length;
  $("#tracks").setAttribute("points", points.tracks.slice(0, step + 1).join(" "));
  $("#trail").setAttribute("points", points.trail.slice(0, letters).join(" "));
}

function drawList(from) {
  if ("hidesFuture" in list.dataset) {
    for (let at = Math.min(from, step) + 1; at <= Math.max(from, step); at++) {
      if (at <= step) items[at].firstChild.append(` ${says[at]}`);
      else items[at].firstChild.lastChild.remove();
    }
  }
  items[from].removeAttribute("aria-current");
  items[from].firstChild.tabIndex = -1;
  items[step].setAttribute("aria-current", "step");
  items[step].firstChild.tabIndex = 0;
  if (list.contains(document.activeElement)) items[step].firstChild.focus({ preventScroll: true });
  list.scrollTop = items[step].offsetTop - list.clientHeight / 2;
}

function drawNews() {
  ($("#says") ?? $("#status")).textContent = says[step];
  $("#status").dataset.state = items[step].dataset.state ?? "playing";
  $("#position").textContent = `Step ${step} of ${last}`;
  $("#slider").value = step;
  $("#back").search = `step=${Math.max(step - 1, 0)}`;
  $("#next").search = `step=${Math.min(step + 1, last)}`;
  $("#verdict")?.remove();
  const { verdict, verdictGuesses } = list.dataset;
  if (step < last || !verdict) return;
  const line = Object.assign(document.createElement("p"), { id: "verdict", textContent: verdict });
  if (verdictGuesses) line.dataset.guesses = verdictGuesses;
  $("#status").after(line);
}

function updateAddress() {
  clearTimeout(addressTimer);
  addressTimer = null;
  history.replaceState(null, "", `?step=${step}`);
}

function show(number) {
  const from = step;
  step = Math.max(0, Math.min(number, last));
  withMotion(() => drawBoard(from));
  drawNews();
  drawList(from);
  addressTimer ??= setTimeout(updateAddress, ADDRESS_GAP);
}

// Stops there and says so. While a key is held or the slider is dragged, the address can wait.
function goTo(number, isPassing) {
  clearTimeout(playing);
  playing = null;
  $("#play").textContent = "Play";
  show(number);
  if (!isPassing) updateAddress();
  announce(`Step ${step}. ${$("#status").textContent} ${$("#verdict")?.textContent ?? ""}`);
}

function play(number) {
  if (number >= last) return goTo(last);
  show(number);
  $("#play").textContent = "Pause";
  playing = setTimeout(play, STEP_TIME / $("#speed").value, step + 1);
}

$("#play").onclick = () => (playing ? goTo(step) : play(step < last ? step + 1 : 0));
$("#slider").oninput = ({ target }) => goTo(target.valueAsNumber, true);

$("#game").addEventListener("click", (event) => {
  const link = event.target.closest(".transport a, #steps a");
  if (!link || isTyping(event)) return;
  event.preventDefault();
  goTo(Number(new URLSearchParams(link.search).get("step")));
});

addEventListener("keydown", (event) => {
  if (event.key === " " && event.target === document.body) {
    event.preventDefault();
    return event.repeat || $("#play").click();
  }
  const inList = list.contains(event.target) && { ArrowUp: step - 1, ArrowDown: step + 1 };
  const number = { ArrowLeft: step - 1, ArrowRight: step + 1, Home: 0, End: last, ...inList }[
    event.key
  ];
  if (number === undefined || isTyping(event)) return;
  event.preventDefault();
  goTo(number, event.repeat);
});

// The list is one tab stop, not two thousand.
for (const item of items) item.firstChild.tabIndex = -1;
drawList(step);

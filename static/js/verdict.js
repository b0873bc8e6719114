// Posts the editor's form as it changes, and shows the answer. An old map's link is never shown.
import { patch } from "./patch.js";
import { $, $$, announce, forgetCopying } from "./site.js";

const PAUSE = 200; // ms
const form = $("#map");
let timer;
let request = new AbortController();

export function checkSoon() {
  request.abort();
  clearTimeout(timer);
  timer = setTimeout(check, PAUSE);
  forgetCopying();
  const clear = $("#clear");
  clear.search = `board=${clear.dataset[form.elements.counts.checked ? "counts" : "noCounts"]}`;
  $("#sharing").classList.add("stale");
  for (const link of $$("#offers a, #board-link")) link.removeAttribute("href");
  for (const button of $$("#offers button, #open-room button")) button.disabled = true;
}

async function check() {
  request = new AbortController();
  const { signal } = request;
  try {
    const body = new URLSearchParams(new FormData(form));
    const answer = await fetch(form.action, { method: "POST", body, signal });
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    if (answer.ok) show(page);
    else fail(answer.status === 413 ? "That is far too long for a map." : "The site is busy.");
  } catch {
    if (!signal.aborted) fail("The site did not answer.");
  }
}

function show(page) {
  for (const part of $$("[data-answer]")) patch(part, page.getElementById(part.id));
  // Text that cannot be read leaves the last board in place, in grey.
  const draft = page.querySelector("#draft");
  $("#draft").className = draft.className;
  if (!draft.className) patch($("#board"), page.querySelector("#board"));
  $("#text").setAttribute("aria-invalid", page.querySelector("#text").getAttribute("aria-invalid"));
  announce($("#news").textContent);
  // So that a reload, or Back from a test drive, finds the board as it was.
  const { address } = $("#news").dataset;
  if (address) history.replaceState(null, "", address);
}

function fail(reason) {
  const [message, again] = [document.createElement("p"), document.createElement("button")];
  again.textContent = "Try again";
  message.append(`${reason} `, again);
  $("#news").replaceChildren(message);
  announce(reason);
}

form.addEventListener("input", checkSoon);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  checkSoon();
});
// The form may have been changed before this script loaded.
const { map, counts } = form.elements;
if (map.value !== map.defaultValue || counts.checked !== counts.defaultChecked) checkSoon();

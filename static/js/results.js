// Keeps a room's results up to date. While nothing has changed, the answer is empty.
import { patch } from "./patch.js";
import { poll } from "./poll.js";
import { $, $$, announce } from "./site.js";

// A row must not move between a press and its release.
let isPressed = false;
for (const name of ["pointerdown", "pointerup", "pointercancel", "contextmenu"]) {
  addEventListener(name, () => {
    isPressed = name === "pointerdown";
  });
}

function say(problem) {
  $("#problem").hidden = !problem;
  if ($("#problem").textContent !== problem) $("#problem").textContent = problem;
}

// Rows change places, so focus follows the link and not the position.
function show(main) {
  const { follow, round: before } = $("main").dataset;
  if (follow && main.dataset.round !== before) return location.replace(follow);
  const round = $(".round h2").textContent;
  const focused = document.activeElement.getAttribute("href");
  patch($("main"), main);
  if (focused && document.activeElement.getAttribute("href") !== focused) {
    const link = $$("main a").find((it) => it.getAttribute("href") === focused);
    if (link) link.focus({ preventScroll: true });
    else document.activeElement.blur();
  }
  if ($(".round h2").textContent !== round) announce($(".round h2").textContent);
}

async function refresh(signal) {
  const headers = { "X-Seen": $("main").dataset.stamp };
  const response = await fetch(location.href, { headers, signal });
  const text = await response.text();
  if (response.ok && !text) return say("");
  const page = new DOMParser().parseFromString(text, "text/html");
  if (response.ok) return isPressed || show(page.querySelector("main"));
  say(page.querySelector("#problem").textContent);
  return response.status !== 404 && response.status !== 410;
}

poll(2000, refresh, () => say("The connection dropped, so this may be old. Reconnecting…"));

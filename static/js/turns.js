// Sends turns to the server one at a time, and patches the page with each answer.
import { withMotion } from "./motion.js";
import { $, announce, localDate } from "./site.js";

const queue = [];
let retry;
let isUnconfirmed = false;

export const isPlaying = () => $("#status").dataset.state === "playing";

// With no fields, it only fetches the game as it stands.
export async function send(fields) {
  if (queue.push(fields) > 1) return;
  while (queue.length) {
    clearTimeout(retry);
    const carryOn = await exchange(queue[0]);
    queue.splice(0, carryOn ? 1 : Infinity);
  }
}

// Says whether the taps that are waiting still mean what the player meant.
async function exchange(fields) {
  const { address } = $("#game").dataset;
  const before = Object.fromEntries(new FormData($("#compass")));
  let page;
  try {
    const response = await fetch(address, {
      method: fields ? "POST" : "GET",
      headers: { "X-Fragment": "game" },
      body: fields && new URLSearchParams({ ...fields, ...before, today: localDate() }),
      signal: AbortSignal.timeout(8000),
    });
    page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (!page.querySelector("#game")) {
      return fail(page.querySelector("#problem").textContent, response.status === 503);
    }
  } catch {
    return fail("The connection dropped, so your last move is unconfirmed. Reconnecting…", true);
  }
  const game = page.querySelector("#game");
  // After a shared board, "play again" leads to another page.
  if (game.dataset.address !== address && fields?.again)
    return location.assign(game.dataset.address);
  if (isUnconfirmed && !fields) {
    const wasMade = game.querySelector("[name=turn]").value !== before.turn;
    game.querySelector("#status").prepend(`Your last move was ${wasMade ? "" : "not "}made. `);
  }
  isUnconfirmed = false;
  const isHalted = "halt" in game.dataset;
  show(game);
  return isPlaying() && !isHalted && !fields?.again;
}

// The move is never sent again: the server's board says whether it was made.
function fail(message, willPass) {
  isUnconfirmed ||= Boolean(queue[0]);
  if ($("#status").textContent !== message || queue[0]) announce(message);
  $("#status").textContent = message;
  if (willPass) retry = setTimeout(send, 2000);
}

function show(game) {
  const focused = document.activeElement;
  withMotion(() => patch($("#game"), game));
  const { address } = $("#game").dataset;
  if (location.pathname + location.search !== address) history.replaceState(null, "", address);
  // Not to "play again", where a second Enter would sweep the result away.
  const isAdrift =
    !focused.isConnected || focused.disabled || (focused === document.body && !isPlaying());
  if (isAdrift) $("#status").focus({ preventScroll: true });
  announce($("#status").textContent);
  dispatchEvent(new Event("turn"));
}

// Keeping the nodes keeps focus, and a screen reader's place in the table.
function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (!old.attributes || old.nodeName !== fresh.nodeName || old.id !== fresh.id) {
    return old.replaceWith(fresh);
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  const olds = [...old.childNodes];
  const freshes = [...fresh.childNodes];
  for (const [at, child] of freshes.entries()) {
    if (olds[at]) patch(olds[at], child);
    else old.append(child);
  }
  for (const child of olds.slice(freshes.length)) child.remove();
}

addEventListener("online", () => send());
addEventListener("pageshow", (event) => event.persisted && send());

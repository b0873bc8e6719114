// What every page gets: sharing, announcements and the player's own date.

export const $ = (selector) => document.querySelector(selector);
export const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

// The region itself stays. A new child is what makes a repeated message heard again.
export function announce(message) {
  const line = document.createElement("span");
  line.textContent = message;
  $("#announcer").replaceChildren(line);
}

export function localDate() {
  const now = new Date();
  const parts = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
  return parts.map((part) => String(part).padStart(2, "0")).join("-");
}

export const isTyping = (event) =>
  event.ctrlKey ||
  event.altKey ||
  event.metaKey ||
  event.target.matches("select, input:not([type=checkbox])");

async function copy(box, button) {
  const text = box.querySelector(".copyable");
  let outcome = "Copied.";
  try {
    await navigator.clipboard.writeText(text.textContent);
    if (button.dataset.quick) button.textContent = "Copied";
  } catch {
    // Plain http has no clipboard.
    getSelection().selectAllChildren(text);
    box.scrollIntoView({ block: "nearest" });
    outcome = "Selected. Copy it with Ctrl+C or a long press.";
  }
  box.querySelector(".outcome").textContent = outcome;
  announce(outcome);
}

async function openSheet(box, button) {
  const { url, text } = box.dataset;
  try {
    await navigator.share(text.includes(url) ? { text } : { text, url });
  } catch (error) {
    if (error.name !== "AbortError") copy(box, button);
  }
}

addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy], [data-sheet], [data-quick]");
  if (!button) return;
  const box = button.closest(".share") ?? $(`#${button.dataset.quick}`);
  (navigator.share && !("copy" in button.dataset) ? openSheet : copy)(box, button);
});

// Again at each click, as a tab can stay open past midnight.
function dateLinks() {
  for (const link of document.querySelectorAll("a[data-dated]"))
    link.search = `today=${localDate()}`;
}
dateLinks();
addEventListener("click", dateLinks);

document.documentElement.classList.toggle("has-sheet", Boolean(navigator.share));

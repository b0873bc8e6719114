// On a page that was opened from a room: says so when the host starts another round.
import { poll } from "./poll.js";
import { $, announce } from "./site.js";

const link = $("#way-back");
const { news, address } = link.dataset;

poll(4000, async (signal) => {
  const response = await fetch(news, { signal });
  if (!response.ok) return response.status >= 500;
  const [round, , seat] = (await response.text()).split(" ");
  if (seat !== "seated") return false;
  if (round === link.dataset.round) return true;
  link.dataset.round = round;
  link.textContent = `Round ${round} has begun. Drive it`;
  link.href = address;
  link.className = "button main";
  announce(link.textContent);
});

// Loads a player's page again when the room moves on: a new board may need other styles and keys.
import { poll } from "./poll.js";
import { $ } from "./site.js";

const { address, news, stage, game } = $("#watch").dataset;

const postpone = poll(4000, async (signal) => {
  const response = await fetch(news, { signal });
  const isGone = response.status === 404 || response.status === 410;
  const hasMovedOn = isGone || (response.ok && (await response.text()) !== stage);
  if (hasMovedOn) location.replace(address);
  return !hasMovedOn;
});

// A turn's answer brings the same news, so a player who keeps moving need not ask.
addEventListener("turn", () => {
  if ($("[name=game]").value === game) postpone();
  else location.replace(address);
});

// Only the browser knows what day it is for the player.
import { $, announce, localDate } from "./site.js";
import { say } from "./turns.js";

const { day, todays } = $("h1").dataset;
let today = localDate();

function showTheTime() {
  const midnight = new Date().setHours(24, 0, 0, 0);
  const minutes = Math.ceil((midnight - Date.now()) / 60000);
  $("#countdown")?.replaceChildren(`${Math.floor(minutes / 60)} h ${minutes % 60} min`);
  $("#earlier").hidden = day >= localDate();
  if (today === localDate() || document.hidden) return;
  today = localDate();
  if (day >= today) return;
  $("#earlier").className = "new";
  say("There is a new daily: press “Today's”, above.");
  announce($("#status").textContent);
}

if (day && new URLSearchParams(location.search).has("zone") && day !== today) {
  // A bookmark of the daily got UTC's date.
  location.replace(`${todays}?today=${today}`);
} else if (day) {
  if (location.search.includes("zone=")) history.replaceState(null, "", location.pathname);
  showTheTime();
  setInterval(showTheTime, 10000);
  for (const event of ["turn", "visibilitychange"]) addEventListener(event, showTheTime);
}

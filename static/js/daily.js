// Only the browser knows what day it is for the player.
import { $, localDate } from "./site.js";

const { day, todays } = $("h1").dataset;

if (day && new URLSearchParams(location.search).has("zone")) {
  // A bookmark of the daily got UTC's date.
  if (day === localDate()) history.replaceState(null, "", location.pathname);
  else location.replace(`${todays}?today=${localDate()}`);
} else if (day) {
  $("#earlier").hidden = day >= localDate();
}

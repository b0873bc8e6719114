// A league's "today" is the player's own, and a newcomer has not yet sent theirs with a move.
import { $, localDate } from "./site.js";

$("#join")?.addEventListener("formdata", ({ formData }) => {
  formData.set("today", localDate());
  formData.set("zone", -new Date().getTimezoneOffset());
});

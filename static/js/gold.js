// The gold drive's replay, in which each step brings the proof of the next fog cell.
import "./replay.js";
import { close } from "./proof.js";
import { $, $$ } from "./site.js";

addEventListener("step", ({ detail: step }) => {
  const proof = $$("template").find(({ dataset }) => dataset.start <= step && step < dataset.stop);
  close();
  $("#proof").replaceChildren(proof?.content.cloneNode(true) ?? "");
  $("#proof").hidden = $("#why").disabled = !proof;
});

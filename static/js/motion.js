// The car's glide and the pothole's jolt.
import { $, isCalm } from "./site.js";

const car = () => $("[data-cell=car], [data-cell=crash]");

export function withMotion(redraw) {
  const before = car();
  redraw();
  const after = car();
  if (!after || after === before || isCalm()) return;
  const across = (before.cellIndex - after.cellIndex) * 100;
  const down = (before.parentNode.rowIndex - after.parentNode.rowIndex) * 100;
  if (Math.max(Math.abs(across), Math.abs(down)) === 100) {
    after.animate(
      { translate: [`${across}% ${down}%`, "0 0"] },
      { duration: 90, easing: "ease-out" },
    );
  }
  if (after.dataset.cell === "crash") {
    $(".map").animate({ translate: ["0 0", "-2px 7px", "3px -4px", "-1px 2px", "0 0"] }, 300);
  }
}

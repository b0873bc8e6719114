// The car's glide, the lights' sweep, the pothole's jolt and the sparks at home.
import { car, columnOf, rowOf } from "./board.js";
import { $, $$ } from "./site.js";

const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
const shift = (across, down) => `translate(${across * 100}%, ${down * 100}%)`;

export function withMotion(redraw) {
  const before = car();
  const counted = $$("[data-count]");
  redraw();
  const after = car();
  if (!after || after === before || isCalm()) return;
  const delay = glide(before, after);
  for (const cell of $$("[data-count]:not([data-heading])")) {
    if (!counted.includes(cell)) light(cell, after, delay);
  }
  if (after.dataset.cell === "crash") {
    const jolts = [shift(0, 0), shift(-0.01, 0.02), shift(0.01, -0.01), shift(0, 0)];
    $(".map").animate({ transform: jolts }, { duration: 300, delay });
  }
  if (after.dataset.arrived) celebrate(after);
}

// Along the tracks, as far back as they go. It says how long that takes.
function glide(from, to) {
  const tracks = $("#tracks").getAttribute("points").split(" ");
  const start = tracks.lastIndexOf(`${columnOf(from)},${rowOf(from)}`);
  if (to.dataset.arrived || to.dataset.cell === "crash") return 0;
  const transform = tracks.slice(Math.max(start, -9)).map((point) => {
    const [column, row] = point.split(",");
    return shift(column - columnOf(to), row - rowOf(to));
  });
  const duration = Math.min(45 * transform.length, 260);
  if (transform.length > 1) to.animate({ transform }, duration);
  return duration;
}

function light(cell, source, delay) {
  const distance = Math.hypot(rowOf(cell) - rowOf(source), columnOf(cell) - columnOf(source));
  const fog = { backgroundColor: "var(--fog)", color: "#0000", textShadow: "none", offset: 0 };
  cell.animate([fog], { duration: 180, delay: delay / 2 + 40 * distance, fill: "backwards" });
}

function celebrate(home) {
  for (let number = 0; number < 24; number++) {
    const spark = $(".map").appendChild(document.createElement("i"));
    spark.className = "spark";
    spark.style.left = `${home.offsetLeft + home.offsetWidth / 2}px`;
    spark.style.top = `${home.offsetTop + home.offsetHeight / 2}px`;
    spark.style.background = `var(--${["lamp", "crash", "trail"][number % 3]})`;
    // Towards the middle of the board, so that none leaves the page.
    const aim = Math.atan2(4.5 - rowOf(home), 4.5 - columnOf(home)) + (Math.random() - 0.5) * 1.5;
    const reach = home.offsetWidth * (1 + 3 * Math.random());
    const transform = `translate(${Math.cos(aim) * reach}px, ${Math.sin(aim) * reach}px) rotate(1turn)`;
    const flight = spark.animate(
      { transform, opacity: [1, 1, 0] },
      { duration: 900, easing: "ease-out" },
    );
    flight.onfinish = () => spark.remove();
  }
}

// Finding cells on the page's board. This is geometry: the rules are all on the server.
import { $, $$ } from "./site.js";

export const cells = () => $$("#board td");
export const car = () => $("[data-heading]");
export const rowOf = (cell) => cell.parentNode.sectionRowIndex;
export const columnOf = (cell) => cell.cellIndex - 1;

export function toward(cell, direction) {
  const along = (more, less) => direction.includes(more) - direction.includes(less);
  const row = $("#board tbody").rows[rowOf(cell) + along("S", "N")];
  return row?.querySelectorAll("td")[columnOf(cell) + along("E", "W")];
}

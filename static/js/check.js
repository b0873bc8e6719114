// The checker: dropping files on the page, a word while they are read, and opening a file's details.

import { $ } from "./site.js";

const form = $("#check");
const picker = $("#files");
const say = (message) => {
  $("#progress").textContent = message;
};

// The server would refuse these too, but only after the wait to send them.
function excess(files) {
  const { mostFiles, mostMegabytes } = form.dataset;
  const bytes = files.reduce((sum, file) => sum + file.size, 0);
  if (files.length > mostFiles)
    return `That is more than ${Number(mostFiles).toLocaleString("en")} files.`;
  if (bytes > mostMegabytes * 2 ** 20) return `That is more than ${mostMegabytes} MB.`;
  return files.length || $("#text").value.trim() ? "" : "Paste some text or pick a file first.";
}

function mayBeSent() {
  const problem = excess([...picker.files]);
  say(problem || "Checking…");
  return !problem;
}

async function filesUnder(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) {
    const file = await new Promise((...settle) => entry.file(...settle));
    return [new File([file], entry.fullPath.slice(1))];
  }
  const reader = entry.createReader();
  const files = [];
  // A folder's entries come in batches, and the last is empty.
  for (;;) {
    const batch = await new Promise((...settle) => reader.readEntries(...settle));
    if (!batch.length) return files;
    files.push(...(await Promise.all(batch.map(filesUnder))).flat());
  }
}

async function droppedFiles({ items }) {
  const found = [...items]
    .filter((item) => item.kind === "file")
    .map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry ? filesUnder(entry) : item.getAsFile();
    });
  const held = new DataTransfer();
  const files = (await Promise.all(found)).flat();
  for (const file of files.sort((a, b) => a.name.localeCompare(b.name))) held.items.add(file);
  return held.files;
}

const carriesFiles = (event) => event.dataTransfer.types.includes("Files");
const showTarget = (isShown) => document.body.classList.toggle("dropping", isShown);

addEventListener("dragover", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  showTarget(true);
});
addEventListener("dragleave", () => showTarget(false));
addEventListener("drop", async (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  showTarget(false);
  form.scrollIntoView({ block: "nearest" });
  try {
    picker.files = await droppedFiles(event.dataTransfer);
    if (mayBeSent()) form.submit();
  } catch {
    say("Those files could not be read. Try picking them instead.");
  }
});

form.addEventListener("submit", (event) => {
  if (!mayBeSent()) event.preventDefault();
});
// Back may bring the page out of the browser's cache, just as it was left.
addEventListener("pageshow", () => say(""));

addEventListener("click", ({ target }) => {
  const link = target.closest(".roll a");
  if (link) $(link.hash).open = true;
});

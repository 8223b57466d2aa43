// Pictures from files: dropped on the board, a row or a list, or chosen with a file field.
// Each file goes to the server by itself, which shrinks it. One edit then puts them all in place.

import { sendForm, withFile } from "./uploads.js";

const SHEET = /\.(csv|tsv|txt|xlsx|xls|ods)$/i;
const byName = (a, b) => a.name.localeCompare(b.name, undefined, { numeric: true });

export function listenToDrops(designer, signal) {
  const hasFiles = ({ dataTransfer }) => dataTransfer?.types.includes("Files");
  // Else a file that missed would take the page's place.
  document.addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault(), { signal });
  document.addEventListener("drop", (event) => hasFiles(event) && drop(designer, event), { signal });
  document.addEventListener("change", ({ target }) => target.matches("[data-pictures]") && target.files && choose(designer, target), { signal });
}

function drop(designer, event) {
  event.preventDefault();
  const { editor } = designer;
  const cell = editor?.picture.contains(event.target) && editor.locate(event).cell;
  const place = cell ? editor.cells.get(cell).element : event.target.closest("[data-pictures]");
  if (place) take(designer, [...event.dataTransfer.files], place, cell ? ["put-pictures", cell] : JSON.parse(place.dataset.pictures));
  else designer.notice.show({ lines: ["Drop pictures on a cell, a row of the table, the cards or a list."], refused: true });
}

function choose(designer, field) {
  const { menu } = designer.editor;
  const spot = menu.form.contains(field) && (menu.chosen?.row?.from ? menu.chosen.row.name : menu.chosen?.cell);
  take(designer, [...field.files], field, spot ? ["put-pictures", spot] : JSON.parse(field.dataset.pictures));
  designer.editor.deselect();
}

/** `edit` is given the pictures. With none, `place` is a list, which gets a line for each. */
async function take(designer, files, place, edit) {
  const origin = { anchor: () => place };
  const sheet = edit[0] === "picture-cards" && files.find(({ name }) => SHEET.test(name));
  const pictures = {};
  for (const file of files.filter((other) => other !== sheet).sort(byName)) {
    const read = await new Promise((onResult) => withFile(designer, file, origin, (upload) => designer.act(["read-picture", upload], { ...origin, onResult })));
    if (!read.picture) return;
    pictures[file.name] = read.picture;
  }
  designer.options.dropped = { ...designer.options.dropped, ...pictures };
  if (sheet) return sendForm(designer, document.getElementById("paste-cards"), place, sheet);
  if (edit.length) return designer.act([...edit, pictures], origin);
  const lines = Object.keys(pictures).map((name) => `[${name}] ${name.replace(/\.\w+$/, "").replaceAll("_", " ")}`);
  place.value = [place.value.trimEnd(), ...lines].filter(Boolean).join("\n");
  designer.setDraft(place.dataset.draft, place.value);
}

// The small form that opens on a cell or a jump. Leaving it saves it; only Esc drops the typing.

import { float, jumpName } from "./geometry.js";

export class Menu {
  /** The cell that was clicked, and the table row (if any) that the menu edits. */
  chosen = null;

  constructor(form, editor) {
    Object.assign(this, { form, editor });
    form.onsubmit = (event) => {
      event.preventDefault();
      editor.deselect();
    };
    form.elements.remove.onclick = () => this.#finish(["remove", this.chosen.row.name]);
    form.elements.pause.onclick = () => this.#finish(["set", this.chosen.cell, { missed: 1 }]);
  }

  open(cell, row, isTouch) {
    const { label, missed, remove, pause } = this.form.elements;
    const { rows, size } = this.editor.drawing;
    this.chosen = { cell, row };
    this.form.querySelector("strong").textContent = row?.end ? jumpName(row.cell, row.end) : `Cell ${cell}`;
    label.defaultValue = row?.label ?? "";
    missed.defaultValue = row?.missed ?? "";
    this.form.reset();
    label.hidden = remove.parentElement.hidden = !row;
    missed.parentElement.hidden = !row?.missed;
    pause.hidden = cell === size || rows.some((other) => other.cell === cell && (other.end || other.missed));
    pause.textContent = `Miss a turn on ${cell}`;
    if (label.hidden && pause.hidden) return this.close();
    this.form.hidden = false;
    float(this.form, this.editor.cells.get(cell).element.getBoundingClientRect());
    if (isTouch) return; // A tablet's keyboard would cover the board.
    (label.hidden ? pause : label).focus();
    label.setSelectionRange(label.value.length, label.value.length);
  }

  save() {
    if (!this.chosen) return;
    const { label, missed } = this.form.elements;
    const changed = [label, missed].filter((field) => field.value !== field.defaultValue);
    const values = Object.fromEntries(changed.map((field) => [field.name, (field.defaultValue = field.value)]));
    if (changed.length) this.editor.act(["set", this.chosen.row.name, values], this.chosen.cell);
  }

  close() {
    this.chosen = null;
    this.form.hidden = true;
  }

  #finish(edit) {
    this.editor.act(edit, this.chosen.cell);
    this.editor.deselect();
  }
}

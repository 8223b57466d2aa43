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
    form.elements.question.onchange = () => this.save();
    form.elements.own.onclick = () => {
      const { cell } = this.chosen;
      this.save();
      this.open(cell, editor.drawing.rows.find((row) => row.cell === cell));
      editor.paint();
    };
    form.elements.pause.onclick = () => this.#finish(["set", this.chosen.cell, { missed: 1 }]);
  }

  /** The fields are those of the row; or of the cell itself, if there is none. */
  open(cell, row, isTouch) {
    const { label, missed, question, remove, pause } = this.form.elements;
    const { rows, size } = this.editor.drawing;
    this.chosen = { cell, row };
    this.form.querySelector("strong").textContent = row?.end ? jumpName(row.cell, row.end) : `Cell ${cell}`;
    label.defaultValue = row?.label ?? "";
    missed.defaultValue = row?.missed ?? 0;
    question.defaultChecked = Boolean(row?.question);
    this.form.reset();
    remove.hidden = !row;
    missed.parentElement.hidden = !row?.missed;
    question.parentElement.hidden = Boolean(row?.missed);
    pause.hidden = cell === size || rows.some((other) => other.cell === cell && (other.end || other.missed || other.question));
    pause.textContent = `Miss a turn on ${cell}`;
    Object.assign(this.form.elements.own, { hidden: !row?.end || row.cell === cell, textContent: `Edit cell ${cell} itself` });
    this.form.hidden = false;
    float(this.form, this.editor.cells.get(cell).element.getBoundingClientRect());
    if (isTouch) return; // A tablet's keyboard would cover the board.
    label.focus();
    label.setSelectionRange(label.value.length, label.value.length);
  }

  save() {
    if (!this.chosen) return;
    const { label, missed, question } = this.form.elements;
    const changed = [label, missed].filter((field) => field.value !== field.defaultValue);
    const values = Object.fromEntries(changed.map((field) => [field.name, (field.defaultValue = field.value)]));
    if (question.checked !== question.defaultChecked) values.question = question.defaultChecked = question.checked;
    const { cell, row } = this.chosen;
    if (Object.keys(values).length) this.editor.act(["set", row?.name ?? cell, values], cell);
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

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
    form.elements.restart.onclick = () => {
      this.save();
      this.#finish(["set", this.chosen.cell, { end: 0 }]);
    };
    form.elements.unpicture.onclick = () => {
      const { cell, row } = this.chosen;
      this.save();
      this.#finish(["put-pictures", row.from ? row.name : cell, {}]);
    };
    form.onchange = ({ target }) => target.type === "checkbox" && this.save();
    form.elements.own.onclick = () => {
      const { cell } = this.chosen;
      this.save();
      this.open(cell, editor.drawing.rows.find((row) => row.cell === cell));
      editor.paint();
    };
    for (const button of form.querySelectorAll("[data-starts]")) {
      button.onclick = () => this.#finish(["set", this.chosen.cell, { [button.dataset.starts]: 1 }]);
    }
  }

  /** The fields are those of the row; or of the cell itself, if there is none. */
  open(cell, row, isTouch) {
    const { label } = this.form.elements;
    this.chosen = { cell, row };
    this.#fill();
    this.form.hidden = false;
    float(this.form, this.editor.cells.get(cell).element.getBoundingClientRect());
    if (isTouch) return; // A tablet's keyboard would cover the board.
    label.focus();
    label.setSelectionRange(label.value.length, label.value.length);
  }

  /** The board may change under an open menu, as by Undo. What is being typed stays. */
  refresh() {
    if (!this.chosen) return;
    const { cell, row } = this.chosen;
    const now = this.editor.drawing.rows.find((other) => (row?.from ? other.name === row.name : other.cell === cell));
    if (row?.from && !now) return this.close();
    const typed = [...this.form.querySelectorAll("input:not([type=checkbox], [type=file])")].filter((field) => field.value !== field.defaultValue);
    const texts = typed.map(({ value }) => value);
    this.chosen = { cell, row: now };
    this.#fill();
    typed.forEach((field, index) => (field.value = texts[index]));
  }

  #fill() {
    const { label, remove, restart, own, is_sign: sign } = this.form.elements;
    const { cell, row } = this.chosen;
    const { kinds, size } = this.editor.drawing;
    this.form.querySelector("strong").textContent = row?.from ? jumpName(row.cell, row.end, row.is_sign) : `Cell ${cell}`;
    label.defaultValue = row?.label ?? "";
    for (const kind of kinds) this.#showKind(kind);
    sign.defaultChecked = Boolean(row?.is_sign);
    sign.parentElement.hidden = !row?.end; // A jump to 0 is always a sign.
    restart.hidden = Boolean(row?.from) || cell === size || kinds.some(({ key, isAction }) => isAction && row?.special[key]);
    this.form.reset();
    remove.hidden = !row;
    this.form.elements.unpicture.hidden = !row?.has_picture;
    Object.assign(own, { hidden: !row?.from || row.cell === cell, textContent: `Edit cell ${cell} itself` });
  }

  /** A kind of cell has a tick box; or, if it counts turns, a button and then a field for them. */
  #showKind({ key, isAction, onJumps, clashes }) {
    const { cell, row } = this.chosen;
    const { rows, size } = this.editor.drawing;
    const fits = (other) => !clashes.some((clash) => other?.special?.[clash]) && (onJumps || !other?.from) && !(isAction && cell === size);
    const field = this.form.elements[key];
    const count = row?.special?.[key] ?? 0;
    if (field.type === "checkbox") {
      field.defaultChecked = count > 0;
      field.parentElement.hidden = !fits(row);
      return;
    }
    field.defaultValue = count;
    field.parentElement.hidden = !count;
    const own = rows.find((other) => other.cell === cell);
    const button = this.form.querySelector(`[data-starts="${key}"]`);
    button.hidden = !fits(own) || key in (own?.special ?? {});
    button.lastElementChild.textContent = cell;
  }

  save() {
    if (!this.chosen) return;
    const values = {};
    for (const field of this.form.querySelectorAll("input:not([type=file])")) {
      const [now, before] = field.type === "checkbox" ? ["checked", "defaultChecked"] : ["value", "defaultValue"];
      if (field[now] !== field[before]) values[field.name] = field[before] = field[now];
    }
    const { cell, row } = this.chosen;
    if (Object.keys(values).length) this.editor.act(["set", row?.from ? row.name : cell, values], cell);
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

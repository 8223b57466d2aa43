// Turns the page's controls into actions, by their attributes:
//   data-edit    an edit as JSON. A field adds its value to it, and a form all its named fields.
//   data-option  the name of a choice that is no part of the design, such as the open tab.
// A field acts when it is left, or on Enter. A button acts on a click.

const MAX_FILE_BYTES = 16_000_000;
const TEXT_FIELDS = "textarea, input:not([type=checkbox], [type=radio], [type=file])";

const valueOf = (field) => (field.type === "checkbox" ? field.checked : field.value);

export class Controls {
  #typing = null;

  constructor(designer, signal) {
    this.designer = designer;
    for (const type of ["input", "change", "focusout", "click", "submit", "keydown"]) {
      document.addEventListener(type, (event) => this[type](event), { signal });
    }
  }

  /** Sends what is being typed. A tap on a button does not always leave the field. */
  finishTyping() {
    const field = this.#typing;
    this.#typing = null;
    if (!field) return;
    field.isBeingTyped = false;
    this.#use(field, valueOf(field));
  }

  input({ target }) {
    if (!target.matches(TEXT_FIELDS) || !target.matches("[data-edit], [data-option]")) return;
    if (this.#typing !== target) this.finishTyping();
    target.isBeingTyped = true;
    this.#typing = target;
    if ("live" in target.dataset) this.finishTyping();
  }

  change({ target }) {
    if (target.matches(TEXT_FIELDS)) this.finishTyping();
    else if (target.type === "file") this.#upload(target);
    else this.#use(target, valueOf(target));
  }

  focusout({ target }) {
    if (target === this.#typing) this.finishTyping();
  }

  click({ target }) {
    const button = target.closest("button[data-edit], button[data-option]");
    if (!button) return;
    this.#keepFocusInTable(button);
    this.#use(button, ...(button.dataset.option ? [button.value] : []));
  }

  submit(event) {
    const { target: form, submitter } = event;
    if (!form.dataset.edit) return;
    event.preventDefault();
    const fields = Object.fromEntries(new FormData(form, submitter));
    const id = this.designer.act([...JSON.parse(form.dataset.edit), fields], () => submitter ?? form);
    if ("resets" in form.dataset) this.#resetUnlessRefused(form, fields, id);
  }

  keydown(event) {
    const { target, key } = event;
    if (key === "Escape") this.designer.notice.hide();
    if ((event.ctrlKey || event.metaKey) && !target.matches(TEXT_FIELDS)) {
      const kind = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[key.toLowerCase()];
      if (kind) this.#instead(event, () => this.designer.act([kind]));
    } else if (target.matches("[role=tab]") && ["ArrowLeft", "ArrowRight"].includes(key)) {
      const tab = key === "ArrowLeft" ? target.previousElementSibling : target.nextElementSibling;
      tab?.focus();
      tab?.click();
    } else if (target.matches("td input") && ["ArrowUp", "ArrowDown"].includes(key)) {
      this.#instead(event, () => this.#neighbour(target, key === "ArrowDown")?.focus());
    }
  }

  #instead(event, work) {
    event.preventDefault();
    work();
  }

  #use(control, ...value) {
    const { edit, option, closes, addsTo } = control.dataset;
    if (closes !== undefined) control.closest("[popover]").togglePopover(false);
    if (edit) this.designer.act([...JSON.parse(edit), ...value], () => control);
    else if (addsTo) this.#append(option, addsTo, value[0]);
    else if (option) this.designer.choose({ [option]: value[0] });
  }

  /** Adds to an option that starts with `stem`, so that quick clicks all count. */
  #append(option, stem, letter) {
    const now = this.designer.options[option] ?? "";
    this.designer.choose({ [option]: (now.startsWith(stem) ? now : stem) + letter });
  }

  /** The form is ready for the next entry at once, and gets a refused one back. */
  #resetUnlessRefused(form, fields, id) {
    const inputs = [...form.elements].filter(({ name }) => name);
    form.reset();
    inputs[0].focus();
    this.designer.onRefusal(id, () => {
      if (inputs.some((input) => input.matches(TEXT_FIELDS) && input.value !== input.defaultValue)) return;
      for (const input of inputs) input[input.type === "checkbox" ? "checked" : "value"] = fields[input.name] ?? false;
    });
  }

  /** The control in the same column of the next or the last row. */
  #neighbour(control, isBelow) {
    const { cellIndex, parentElement: row } = control.closest("td");
    const rows = [...row.closest("table").rows];
    return rows[rows.indexOf(row) + (isBelow ? 1 : -1)]?.cells[cellIndex]?.querySelector("input, button");
  }

  #keepFocusInTable(button) {
    if (button.matches("td .delete")) this.#neighbour(button, true)?.focus({ preventScroll: true });
  }

  /** The file's place in the queue is taken when it has been read. */
  #upload(field) {
    const [file] = field.files;
    if (!file) return;
    const reader = new FileReader();
    const fields = { ...Object.fromEntries(new FormData(field.form)), text: "", name: file.name };
    const edit = () => [...JSON.parse(field.form.dataset.edit), { ...fields, data: reader.result.split(",")[1] ?? "" }];
    reader.onload = () => this.designer.act(edit(), () => field);
    reader.onerror = () => this.designer.notice.show({ lines: [`${file.name} cannot be read.`], refused: true });
    reader.readAsDataURL(file.slice(0, MAX_FILE_BYTES + 1)); // The server refuses the extra byte.
    field.value = "";
  }
}

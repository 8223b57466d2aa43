// Turns the page's controls into actions, by their attributes:
//   data-edit    an edit as JSON. A field adds its value to it, and a form all its named fields.
//   data-option  the name of a choice that is no part of the design, such as the open tab.
//   data-draft   the name under which a field's text is kept, until its form is sent.
// A field acts when it is left, or on Enter. A button acts on a click.

import { setValue, TEXT_FIELDS, valueOf } from "./dom.js";
import { sendRow, takeHeldEnd } from "./tables.js";
import { sendForm } from "./uploads.js";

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

  /** Puts what was typed into the fields of a part that is about to be shown. */
  restoreDrafts(part) {
    for (const field of part.querySelectorAll("[data-draft]")) {
      const draft = this.designer.drafts[field.dataset.draft];
      if (draft !== undefined) setValue(field, draft);
    }
  }

  input({ target }) {
    if (target.dataset.draft) this.designer.setDraft(target.dataset.draft, valueOf(target));
    if (target.matches("textarea")) target.form?.querySelectorAll("[type=file]").forEach((file) => (file.value = ""));
    if (!target.matches(TEXT_FIELDS) || !target.matches("[data-edit], [data-option]")) return;
    if (this.#typing !== target) this.finishTyping();
    target.isBeingTyped = true;
    this.#typing = target;
    if ("live" in target.dataset) this.finishTyping();
  }

  change({ target }) {
    if (target.matches(TEXT_FIELDS)) this.finishTyping();
    else if (target.type !== "file") this.#use(target, valueOf(target));
    else if (target.files.length && !target.matches("[data-pictures]")) sendForm(this.designer, target.form, target);
  }

  focusout({ target }) {
    if (target === this.#typing) this.finishTyping();
  }

  click({ target }) {
    if (target.type === "file") target.value = ""; // Or the same file could not be chosen again.
    const button = target.closest("button[data-edit], button[data-option]");
    if (button) this.#use(button, ...(button.dataset.option ? [button.value] : []));
  }

  submit(event) {
    const { target: form, submitter } = event;
    if (!form.dataset.edit) return;
    event.preventDefault();
    if (form.dataset.rowOf) sendRow(this.designer, form);
    else sendForm(this.designer, form, submitter ?? form);
  }

  keydown(event) {
    const { target, key } = event;
    if (key === "Escape") {
      if (this.designer.notice.box.hidden) this.designer.dialogs.close();
      this.designer.notice.hide();
    } else if ((event.ctrlKey || event.metaKey) && !target.matches(TEXT_FIELDS)) {
      const kind = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[key.toLowerCase()];
      if (!kind) return;
      event.preventDefault();
      this.designer.act([kind]);
    } else if (target.matches("[role=tab]") && ["ArrowLeft", "ArrowRight"].includes(key)) {
      const tab = key === "ArrowLeft" ? target.previousElementSibling : target.nextElementSibling;
      tab?.focus();
      tab?.click();
    }
  }

  #use(control, ...value) {
    const { edit, option } = control.dataset;
    const held = takeHeldEnd(control);
    if (held) value.push({ [held.dataset.end]: held.value });
    if (edit) this.designer.act([...JSON.parse(edit), ...value], { anchor: () => held ?? control });
    else if (option) this.designer.choose({ [option]: value[0] });
  }
}

// A refusal, a question or a preview, shown beside the control that caused it and always on the screen.

import { withPictures } from "./album.js";
import { clamp, element, isShown } from "./dom.js";
import { otherEnd } from "./tables.js";

const GAP = 8;

export class Notice {
  /** Where the action came from that this is about, as `Designer.act` was told. */
  origin = {};

  constructor(box, designer, signal) {
    Object.assign(this, { box, designer });
    for (const type of ["scroll", "resize"]) addEventListener(type, () => this.place(), { capture: true, signal });
    addEventListener("keydown", (event) => event.key === "Tab" && this.#tab(event), { signal });
    box.onchange = ({ target }) => target.name && this.#remedy(["amend", { [target.name]: target.value }]);
  }

  /**
   * Each remedy is a button that makes an `edit`, or `run`s something here. One that `asks` takes
   * the focus. `html` is a preview from the server, and `text` is there to be copied.
   */
  show({ lines, remedies = [], refused = false, asks = false, html, text }, origin = {}) {
    const focusedName = this.box.contains(document.activeElement) && document.activeElement.name;
    const buttons = remedies.map(({ label, edit, run }) => {
      const onclick = () => {
        this.hide();
        if (run) run();
        else this.#remedy(edit);
      };
      return element("button", { className: "primary", onclick }, label);
    });
    const close = element("button", { onclick: () => this.hide() }, remedies.length ? "No, thanks" : "OK");
    const copyable = text && element("input", { readOnly: true, value: text, ariaLabel: "The link" });
    this.origin = origin;
    this.box.replaceChildren(
      ...lines.map((line) => element("p", {}, line)),
      element("div", { innerHTML: withPictures(html ?? "") }), // The server has escaped all of the user's text.
      copyable || "",
      element("div", { className: "row buttons" }, ...buttons, close),
    );
    this.box.classList.toggle("refused", refused);
    this.box.classList.toggle("preview", Boolean(html));
    this.box.hidden = false;
    if (html) this.designer.dialogs.close();
    this.place();
    if (copyable) copyable.select();
    // Someone who is typing rows into a table would answer by accident.
    if (asks && !document.activeElement.closest(".sheet")) {
      const amended = [...this.box.querySelectorAll("[name]")].find(({ name }) => name === focusedName);
      (amended ?? buttons[0] ?? close).focus({ preventScroll: true });
    }
  }

  get isRefusal() {
    return !this.box.hidden && this.box.matches(".refused");
  }

  hide() {
    if (this.box.contains(document.activeElement)) this.origin.anchor?.()?.focus({ preventScroll: true });
    this.box.hidden = true;
  }

  place() {
    if (this.box.hidden) return;
    const { offsetWidth: width, offsetHeight: height } = this.box;
    const control = this.origin.anchor?.();
    const near = isShown(control) && !this.box.matches(".preview") ? control.getBoundingClientRect() : new DOMRect(innerWidth / 2, 56);
    const top = near.bottom + height + 2 * GAP < innerHeight ? near.bottom + GAP : near.top - height - GAP;
    this.box.style.left = `${clamp(near.left + (near.width - width) / 2, GAP, innerWidth - width - GAP)}px`;
    this.box.style.top = `${clamp(top, GAP, innerHeight - height - GAP)}px`;
  }

  /** The box stands beside its control, so it is next to it for Tab too: once, and not amid typing. */
  #tab(event) {
    const { target } = event;
    const control = this.origin.anchor?.();
    if (this.box.hidden || !control?.focus || event.shiftKey) return;
    const remedy = this.box.querySelector(".primary");
    const isBeside = [control, otherEnd(control)].includes(target) && target.value === (target.defaultValue ?? target.value);
    const isLast = target === this.box.querySelector(".buttons").lastElementChild;
    if (!isLast && !(remedy && isBeside && !remedy.wasReached)) return;
    event.preventDefault();
    if (remedy) remedy.wasReached = true;
    (isLast ? control : remedy).focus();
  }

  /** "amend" is the same edit again with more fields, so that an upload is never sent back here. */
  #remedy(edit) {
    const { origin } = this;
    const isAmended = edit[0] === "amend";
    origin.onRetry?.();
    const amended = () => [...origin.edit.slice(0, -1), { ...origin.edit.at(-1), ...edit[1] }];
    this.designer.act(isAmended ? amended() : edit, { ...origin, keepsNotice: isAmended });
  }
}

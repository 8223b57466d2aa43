// A refusal or an offer, shown beside the control that caused it and always on the screen.

const GAP = 8;

const element = (name, properties) => Object.assign(document.createElement(name), properties);

export class Notice {
  constructor(box, signal) {
    this.box = box;
    for (const type of ["scroll", "resize"]) addEventListener(type, () => this.place(), { capture: true, signal });
  }

  /** Each remedy is a button that makes another edit. `anchor` gives the control to stand beside. */
  show({ lines, remedies = [], refused = false, picture }, anchor = () => null) {
    const buttons = remedies.map(({ label, edit }) => {
      const button = element("button", { className: "primary", textContent: label });
      button.dataset.edit = JSON.stringify(edit);
      return button;
    });
    const close = element("button", { textContent: remedies.length ? "No, thanks" : "OK", onclick: () => this.hide() });
    const row = element("div", { className: "row" });
    row.append(...buttons, close);
    this.anchor = anchor;
    this.hide();
    this.box.classList.toggle("refused", refused);
    this.box.showPopover();
    this.box.replaceChildren(...lines.map((textContent) => element("p", { textContent })), row);
    if (picture) {
      document.querySelector(".toolbar :popover-open")?.hidePopover();
      this.box.prepend(this.#image(picture));
      buttons[0].focus();
    }
    this.place();
  }

  /** As an image, so that nothing in it can act on the page. */
  #image(svg) {
    return element("img", { alt: "The board as it was understood", src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  }

  hide() {
    this.box.togglePopover(false);
  }

  place() {
    if (!this.box.matches(":popover-open")) return;
    const { offsetWidth: width, offsetHeight: height } = this.box;
    const control = this.anchor();
    const near = control?.checkVisibility() ? control.getBoundingClientRect() : new DOMRect(innerWidth / 2, 56);
    const top = near.bottom + height + 2 * GAP < innerHeight ? near.bottom + GAP : near.top - height - GAP;
    const within = (value, most) => `${Math.max(Math.min(value, most - GAP), GAP)}px`;
    this.box.style.left = within(near.left + (near.width - width) / 2, innerWidth - width);
    this.box.style.top = within(top, innerHeight - height);
  }
}

// The toolbar's menus. A button with data-opens toggles one; Esc or a press elsewhere closes it.

export class Dialogs {
  constructor(onOpen, signal) {
    const listen = (type, listener) => document.addEventListener(type, listener, { signal });
    listen("pointerdown", ({ target }) => target.closest("dialog, [data-opens], .notice") || this.close());
    listen("click", ({ target }) => {
      if (target.closest("[data-closes]")) this.close();
      const button = target.closest("[data-opens]");
      if (!button) return;
      const dialog = document.getElementById(button.dataset.opens);
      const wasOpen = dialog.open;
      this.close();
      dialog.open = !wasOpen;
      onOpen();
    });
  }

  close() {
    for (const dialog of document.querySelectorAll(".toolbar dialog[open]")) {
      if (dialog.contains(document.activeElement)) document.querySelector(`[data-opens="${dialog.id}"]`).focus();
      dialog.open = false;
    }
  }
}

// Shows the shelf: the recent boards on arrival, and all of them under Open and Print.

import { element, svgAddress } from "./dom.js";
import { SHELF_FORMAT } from "./shelf.js";

const MOST_RECENT = 4;
const STORAGE_FAULTS = {
  full: "This browser’s storage is full, so your changes are not being kept. Download this board, or delete others under Open.",
  forbidden: "This browser forbids storage, so your boards are not being kept. Download this one before you close the tab.",
};

const titleOf = ({ name }) => name?.trim() || "Unnamed board";
const pictureOf = ({ picture }) => element("img", { alt: "", src: svgAddress(picture ?? "") });

export class MyBoards {
  constructor(designer, signal) {
    this.designer = designer;
    addEventListener("storage", () => designer.save(), { signal }); // Another tab may have taken this board's record.
  }

  /** The toolbar has a place for each part. */
  show() {
    const { shelf, store, options } = this.designer;
    const [fault, recent, all] = ["storage-fault", "recent", "my-boards"].map((id) => document.getElementById(id));
    if (!store || !fault) return;
    fault.textContent = STORAGE_FAULTS[shelf.fault] ?? "";
    fault.hidden = !shelf.fault;
    const isListOpen = all.closest("dialog").open;
    const records = options.offersRecent || isListOpen ? shelf.list() : [];
    const others = records.filter(({ key }) => key !== shelf.keyOf(store.now)).slice(0, MOST_RECENT);
    recent.hidden = !options.offersRecent || !others.length;
    this.#fill(recent.querySelector("span"), others, (record) => this.#opener(record, titleOf(record)));
    if (isListOpen) this.#fill(all, records, (record) => this.#item(record));
    const pack = document.getElementById("pack");
    if (!pack.closest("dialog").open) return;
    const kept = shelf.list().filter(({ key, format }) => key !== shelf.keyOf(store.now) && format <= SHELF_FORMAT);
    pack.parentElement.hidden = !kept.length;
    this.#fill(pack, kept.sort((a, b) => titleOf(a).localeCompare(titleOf(b), undefined, { numeric: true })), (record) => this.#tick(record));
  }

  open(record) {
    const { designer } = this;
    if (record.format > SHELF_FORMAT) {
      designer.notice.show({ lines: ["That board was kept by a later release. Upgrade the solver to open it."], refused: true });
      return;
    }
    const { actions = [], ...names } = record.waiting ?? {};
    designer.shelf.continueFrom(record, designer.act(["open-kept", record.file, names]));
    for (const { id, edit } of actions) designer.act(edit, { id });
  }

  /** An unchanged list is left alone, so that it keeps the focus. */
  #fill(box, records, draw) {
    const keys = records.map(({ key }) => key).join();
    if (box.keys === keys) return;
    box.keys = keys;
    box.replaceChildren(...records.map(draw));
  }

  #opener(record, ...words) {
    const onclick = () => this.#leaveFor(() => this.open(record));
    return element("button", { className: "kept", onclick }, pictureOf(record), element("span", { dir: "auto" }, ...words));
  }

  #tick(record) {
    const tick = element("input", { type: "checkbox", name: `board ${record.key}`, value: record.file });
    return element("label", { className: "check" }, tick, element("span", { dir: "auto" }, titleOf(record)));
  }

  #item(record) {
    const title = titleOf(record);
    const date = new Date(record.saved).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const copy = element("button", { className: "plain" }, "Copy");
    const remove = element("button", { className: "plain" }, "Delete");
    copy.setAttribute("aria-label", `Copy ${title}`);
    remove.setAttribute("aria-label", `Delete ${title}`);
    copy.onclick = () => this.#leaveFor(() => this.designer.act(["open-copy", record.file]));
    remove.onclick = () => {
      const remedies = [{ label: "Delete it", run: () => this.#remove(record) }];
      const lines = [`Delete “${title}” from this browser? That cannot be undone.`];
      this.designer.notice.show({ lines, remedies, asks: true }, { anchor: () => remove });
    };
    const opener = this.#opener(record, element("b", {}, title), element("small", { className: "quiet" }, date));
    return element("li", {}, opener, copy, remove);
  }

  #remove({ key }) {
    this.designer.shelf.delete(key);
    this.designer.save(); // There may be room again.
  }

  #leaveFor(open) {
    this.designer.dialogs.close();
    this.designer.options.offersRecent = false;
    open();
    this.show();
  }
}

// Joins the store, the connection and the page. While actions wait, the server is asked for their
// results. When none does, it is asked to draw the present version.

import { Connection } from "./connection.js";
import { Controls } from "./controls.js";
import { Editor } from "./editor.js";
import { forecast } from "./forecast.js";
import { recall, remember } from "./memory.js";
import { morph } from "./morph.js";
import { Notice } from "./notice.js";
import { Store } from "./store.js";

const WAITS_FOR_SEARCH = new Set(["download", "print", "pin", "unpin"]);
const SECONDS_TO_SAVE = 60;

function saveFile(name, content, type) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), SECONDS_TO_SAVE * 1000);
}

class Designer {
  options = {};
  #origins = new Map(); // For each waiting action: its control, and what to do if it is refused.
  #parts = new Set();
  #brokenLink = null;

  constructor(root, signal) {
    const offline = root.querySelector(".offline");
    const showOffline = (isOffline) => offline.togglePopover(isOffline);
    // Streamlit's own "Connection error" would block the page, and with it Download.
    const closeDialog = ({ target }) => target.closest?.("[role=dialog]")?.querySelector("[aria-label=Close]")?.click();
    addEventListener("focusin", (event) => offline.checkVisibility() && closeDialog(event), { signal });
    this.signal = signal;
    this.notice = new Notice(root.querySelector(".notice"), signal);
    this.connection = new Connection((request) => this.transmit(request), showOffline, signal);
    this.controls = new Controls(this, signal);
    addEventListener("pagehide", () => this.#finishTyping(), { signal });
  }

  /** Queues an edit, and gives its id. A refusal will be shown at the element that `anchor` gives. */
  act(edit, anchor = () => null) {
    this.#finishTyping();
    if (this.notice.box.contains(anchor())) anchor = this.notice.anchor;
    this.notice.hide();
    forecast();
    if (!WAITS_FOR_SEARCH.has(edit[0]) && this.store.withdraw("search")) {
      if (edit[0] === "undo") edit = ["stop"];
      else if (!["stop", "search"].includes(edit[0])) this.notice.show({ lines: ["Your edit stopped the search."] });
    }
    const id = edit[0] === "stop" ? null : this.store.add(edit);
    this.#origins.set(id, { anchor });
    this.#ask();
    return id;
  }

  onRefusal(id, undo) {
    this.#origins.get(id).undo = undo;
  }

  choose(options) {
    Object.assign(this.options, options);
    if (!this.store.queue.length) this.#ask();
  }

  /** Takes a part of the server's answer. Pictures of an older request are dropped. */
  receive({ data, parentElement }) {
    if (data?.receipt) this.#start(data);
    if (data?.results) this.#take(data.results);
    if (data?.html === undefined || data.serial !== this.connection.serial) return;
    const part = parentElement.querySelector(".part");
    this.#parts.add(part);
    part.panel = data.panel;
    for (const other of this.#parts) if (data.panel && other.panel && other.panel !== data.panel) other.replaceChildren();
    morph(part, data.html);
    part.classList.remove("outdated");
    if (data.drawing) {
      const stage = part.querySelector(".stage");
      if (this.editor?.stage !== stage) this.editor = new Editor(stage, this);
      this.editor.update(data.drawing);
    }
    this.#showButtons();
  }

  #start({ serial, first }) {
    this.connection.heard(serial);
    if (this.store) return;
    const saved = recall();
    const download = ({ stem, file }) => saveFile(`${stem}.json`, file, "application/json");
    this.store = new Store(saved?.store ?? { now: first.version }, download);
    this.options = saved?.options ?? { salt: Math.random() }; // Each tab rolls its own dice.
    if (first.notice && !saved) {
      this.notice.show(first.notice);
      this.#brokenLink = first.version.id;
    }
    if (saved) this.#ask();
    else if (!first.notice) this.#remember();
  }

  #take(results) {
    const taken = results.filter((result) => this.store.take(result));
    for (const { action, notice, download } of taken) {
      const { anchor, undo } = this.#origins.get(action) ?? {};
      if (notice) this.notice.show(notice, anchor);
      if (notice?.refused) undo?.();
      if (download) saveFile(download.name, Uint8Array.from(atob(download.data), (c) => c.charCodeAt(0)), download.type);
    }
    if (taken.length && !this.store.queue.length) {
      this.#origins.clear();
      forecast();
    }
    if (taken.length) this.#ask();
  }

  #ask() {
    const { now, pinned, forServer } = this.store;
    this.connection.ask({ version: now, pinned, actions: forServer, options: this.options });
    for (const part of this.#parts) part.classList.add("outdated");
    this.#showButtons();
    this.#remember();
  }

  /** A link that could not be opened stays in the address until there is new work. */
  #remember() {
    if (this.store && this.store.now.id !== this.#brokenLink) remember(this.store, this.options);
  }

  #finishTyping() {
    this.controls.finishTyping();
    this.editor?.menu.save();
  }

  #showButtons() {
    const { past = [], future = [], queue = [] } = this.store ?? {}; // Parts load in any order.
    const enable = (id, isUseful) => document.getElementById(id)?.toggleAttribute("disabled", !isUseful);
    enable("undo", past.length || queue.length);
    enable("redo", future.length || queue.length);
    enable("stop", queue.some(({ edit }) => edit[0] === "search"));
  }
}

/** Streamlit calls this when it mounts the component, and perhaps again. */
export default function ({ parentElement, setStateValue }) {
  const root = parentElement.querySelector(".designer");
  const life = (root.life ??= new AbortController());
  const designer = (root.designer ??= new Designer(root, life.signal));
  designer.transmit = (request) => setStateValue("request", request);
  const receive = () => (window.designerParts ?? []).splice(0).forEach((part) => designer.receive(part));
  window.onDesignerPart = receive;
  receive();
  return () => root.isConnected || life.abort(); // It may also be called when a run is overtaken.
}

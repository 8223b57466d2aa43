// Joins the store, the connection and the page. While actions wait, the server is asked for their
// results. When none does, it is asked to draw the present version.

import { addToAlbum, albumFor, knownPictures, withPictures } from "./album.js";
import { Connection } from "./connection.js";
import { Controls } from "./controls.js";
import { Dialogs } from "./dialogs.js";
import { listenToDrops } from "./dropping.js";
import { Editor } from "./editor.js";
import { forecast } from "./forecast.js";
import { morph } from "./morph.js";
import { MyBoards } from "./my-boards.js";
import { Notice } from "./notice.js";
import { Play } from "./play.js";
import { latestSession, recall, remember, showInAddress } from "./session.js";
import { copyLink, saveFile } from "./sharing.js";
import { Shelf } from "./shelf.js";
import { Store } from "./store.js";
import { listenToTables } from "./tables.js";

const WAITS_FOR_SEARCH = new Set(["download", "copy-link", "print", "read-picture", "pin", "unpin"]);
const MS_BEFORE_SAVING = 150; // The new figures are painted first.

class Designer {
  /** Choices that are no part of the design, such as the open tab. The server is sent these. */
  options = {};
  /** Text that is typed and not yet used. It stays here. */
  drafts = {};
  #origins = new Map(); // For each waiting action, as `act` was told.
  #parts = new Map(); // The element of each part of the page, by name.
  #arrival = null; // The version that the page opened with, until there is another.
  #upload = null; // The action that last took a file to the server.
  #saving = null;
  #aimed = null; // The headline's `figures`, if the `edit` that a drag rests on were made `on` a version.

  constructor(root, signal) {
    this.signal = signal;
    this.offlineBox = root.querySelector(".offline");
    this.notice = new Notice(root.querySelector(".notice"), this, signal);
    this.connection = new Connection((request) => this.transmit(request), () => this.#showOffline(), signal);
    this.controls = new Controls(this, signal);
    this.myBoards = new MyBoards(this, signal);
    this.dialogs = new Dialogs(() => this.myBoards.show(), signal);
    listenToTables(this, signal);
    listenToDrops(this, signal);
    this.play = new Play(this, signal);
    addEventListener("pagehide", () => this.#leave(), { signal });
    // A tablet may close a tab that is out of sight, with no further warning.
    document.addEventListener("visibilitychange", () => document.hidden && this.#leave(), { signal });
    // Streamlit's own "Connection error" would block the page, and with it Download.
    const closeDialog = ({ target }) => target.closest?.("[role=dialog]")?.querySelector("[aria-label=Close]")?.click();
    addEventListener("focusin", (event) => this.connection.isOffline && closeDialog(event), { signal });
  }

  /**
   * Queues an edit, and gives its id. `origin` may have: `anchor`, which gives the control to show
   * a notice at; `onResult`, `onEdit`, `onRefusal` and `onRetry`; and the `id` of an action that is made again.
   */
  act(edit, { id: oldId, keepsNotice, ...origin } = {}) {
    this.finishTyping();
    if (!keepsNotice && !this.#typesPastRefusal(origin)) this.notice.hide();
    const travelled = { undo: this.store.past, redo: this.store.future }[edit[0]]?.at(-1);
    if (this.play.isEndedBy(travelled) && !this.store.queue.length) return this.play.askToEnd(edit, origin);
    delete this.options.aim;
    forecast();
    if (!WAITS_FOR_SEARCH.has(edit[0]) && this.store.withdraw("search")) {
      if (edit[0] === "undo") edit = ["stop"];
      else if (!["stop", "search"].includes(edit[0])) this.notice.show({ lines: ["Your edit stopped the search."] });
    }
    const id = edit[0] === "stop" ? null : this.store.add(edit, oldId);
    if (edit[0] === "open-file") this.shelf.bringIn(withPictures(edit[1]), id);
    this.#origins.set(id, { ...origin, edit });
    this.#downloadIfOffline();
    this.#ask();
    return id;
  }

  choose(options) {
    Object.assign(this.options, options);
    if (this.store.queue.length) this.#saveSoon();
    else this.#ask();
  }

  setDraft(name, value) {
    this.drafts[name] = value;
    this.#saveSoon();
  }

  finishTyping() {
    this.controls.finishTyping();
    this.editor?.menu.save();
  }

  /** Whether this is the id of the present version, and no action waits to change it. */
  isLatest(version) {
    return version === this.store?.now.id && !this.store.queue.length;
  }

  figuresAfter(edit) {
    const isSame = this.#aimed?.on === this.store.now.id && JSON.stringify(this.#aimed.edit) === JSON.stringify(edit);
    return isSame ? this.#aimed.figures : undefined;
  }

  /** Writes the work to the address, the tab's storage and the shelf. */
  save({ isLeaving = false } = {}) {
    if (!isLeaving) {
      clearTimeout(this.#saving);
      this.#saving = null;
    }
    if (!this.store) return;
    const { now, queue } = this.store;
    // Changing the address during a reload would cut the page off from what it remembered.
    if (!isLeaving) this.#showInAddress(now);
    this.shelf.keep(now, isLeaving || this.connection.isOffline ? queue : []);
    remember(this.store, { options: { ...this.options, aim: undefined, player: undefined }, drafts: this.drafts, places: this.shelf.places });
    this.myBoards.show();
  }

  /** Takes a part of the server's answer. Pictures of an older request are dropped. */
  receive({ data, parentElement }) {
    addToAlbum(data?.album);
    if (data?.receipt) this.connection.heard(data.serial);
    if (data?.missing?.length && data.serial === this.connection.serial) this.#sendPictures(data.missing);
    if (data?.first && !this.store) this.#start(data.first);
    if (data?.results) this.#take(data.results);
    if (data?.aimed) this.#aimed = data.aimed;
    if (data?.html === undefined || data.serial !== this.connection.serial) return;
    if (!data.replaces) this.#parts.set(data.name, parentElement.querySelector(".part"));
    const part = this.#parts.get(data.replaces ?? data.name);
    part.panel = data.panel;
    for (const other of this.#parts.values()) if (data.panel && other.panel && other.panel !== data.panel) other.replaceChildren();
    morph(part, withPictures(data.html), (fresh) => this.controls.restoreDrafts(fresh));
    part.classList.remove("outdated");
    if (data.drawing) {
      if (this.#saving) this.save(); // Whatever is shown has been kept.
      const stage = part.querySelector(".stage");
      if (this.editor?.stage !== stage) this.editor = new Editor(stage, this);
      this.editor.update(data.drawing);
      this.play.show(data.player);
    }
    if (data.panel === "play") this.play.copyChances();
    this.#showButtons();
    if (data.name === "toolbar") this.myBoards.show();
  }

  /** `first` is what the server made of the address. It has a notice if the link was damaged. */
  #start(first) {
    const saved = recall() ?? (first.notice && latestSession());
    addToAlbum(saved?.album);
    this.store = new Store(saved?.store ?? { now: first.version }, (version, kind) => this.#handOut(version, kind));
    this.shelf = new Shelf(saved?.places);
    const isLink = new URL(location).searchParams.has("board");
    if (isLink && !saved) this.shelf.recognise(withPictures(first.version.file), first.version.opened_by);
    this.drafts = saved?.drafts ?? {};
    this.options = saved?.options ?? { offersRecent: !isLink };
    this.#arrival = this.store.now;
    const [latestKept] = first.notice && !saved ? this.shelf.list() : [];
    if (latestKept) this.myBoards.open(latestKept);
    else if (saved) this.#ask();
    if (first.notice) this.notice.show(first.notice);
    this.save();
  }

  #take(results) {
    const taken = results.filter((result) => {
      const origin = this.#origins.get(result.action);
      if (!origin || !this.play.isEndedBy(result.version)) return this.store.take(result);
      const isNext = this.store.take(Object.assign(result, { version: null, notice: null }));
      if (isNext) this.play.askToEnd(origin.edit, origin);
      return isNext;
    });
    for (const result of taken) {
      const { action, version, notice, download } = result;
      const origin = this.#origins.get(action) ?? {};
      const mendsRefusal = version && this.notice.isRefusal && origin.anchor && origin.anchor() === this.notice.origin.anchor?.();
      if (notice) this.notice.show(notice, origin);
      else if (mendsRefusal) this.notice.hide();
      if (notice?.refused) origin.onRefusal?.(notice);
      if (version) origin.onEdit?.();
      origin.onResult?.(result);
      if (download) saveFile(download.name, Uint8Array.from(atob(download.data), (c) => c.charCodeAt(0)), download.type);
    }
    if (!taken.length) return;
    if (!this.store.queue.length) {
      this.#origins.clear();
      forecast();
    }
    this.#ask();
  }

  /** The server has forgotten these, as it does when it starts again. */
  #sendPictures(names) {
    this.#upload = null;
    this.#ask(Object.values(albumFor(names)));
  }

  #ask(album = []) {
    const { now, pinned, forServer } = this.store;
    const upload = forServer.find(({ edit }) => edit[1]?.data);
    // Every request holds all the waiting actions. So none follows an upload, until that is answered.
    if (!upload || upload !== this.#upload) {
      const { link, picture, ...version } = now;
      this.connection.ask({ version, pinned, actions: forServer, options: this.options, known: knownPictures(), album });
    }
    this.#upload = upload;
    if (!this.options.aim) for (const part of this.#parts.values()) part.classList.add("outdated");
    this.#showButtons();
    this.#saveSoon();
  }

  /** A plain address stays plain, and a damaged link stays to be seen, until there is new work. */
  #showInAddress(version) {
    if (version === this.#arrival) return;
    this.#arrival = null;
    showInAddress(version);
  }

  #saveSoon() {
    this.#saving ??= setTimeout(() => this.save(), MS_BEFORE_SAVING);
  }

  #leave() {
    this.finishTyping();
    this.save({ isLeaving: true });
  }

  /** A refusal stays while the user types on in other fields of a table. */
  #typesPastRefusal({ anchor }) {
    const field = anchor?.();
    return this.notice.isRefusal && field?.matches(".sheet input") && field !== this.notice.origin.anchor?.();
  }

  async #handOut(version, kind) {
    if (kind === "download") saveFile(`${version.stem}.json`, withPictures(version.file), "application/json");
    else this.notice.show(await copyLink(version), { anchor: () => document.getElementById(kind) });
  }

  #showOffline() {
    this.offlineBox.hidden = !this.connection.isOffline;
    this.#downloadIfOffline();
    this.save();
  }

  /** A download would otherwise wait behind an edit, for as long as the server is away. */
  #downloadIfOffline() {
    if (!this.connection.isOffline || !this.store.withdraw("download")) return;
    this.#handOut(this.store.now, "download");
    this.notice.show({ lines: ["The download is the last good board. It lacks the edits that wait for the server."] });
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

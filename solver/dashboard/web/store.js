// The one owner of the design: its versions, and the actions that wait to be applied to them.
// It knows nothing of the page or the connection.

const MAX_UNDO = 1000;
const LOCAL = new Set(["undo", "redo", "pin", "unpin", "download", "copy-link"]);

const isLocal = ({ edit }) => LOCAL.has(edit[0]);

export class Store {
  past = [];
  future = [];
  queue = [];
  pinned = null;
  #handOut;

  /** `saved` has at least `now`, the present version. `handOut` downloads it, or copies its link. */
  constructor(saved, handOut) {
    Object.assign(this, saved);
    this.#handOut = handOut;
  }

  /** Puts an action at the end of the queue, and gives its id. */
  add(edit, id = Math.random().toString(36).slice(2)) {
    this.queue.push({ id, edit });
    this.#settle();
    return id;
  }

  /** Withdraws the waiting actions of one kind, and says if there were any. */
  withdraw(kind) {
    const count = this.queue.length;
    this.queue = this.queue.filter(({ edit }) => edit[0] !== kind);
    const found = this.queue.length < count;
    this.#settle();
    return found;
  }

  /** The actions that the server can work out now, in order, starting from `now`. */
  get forServer() {
    const firstLocal = this.queue.findIndex(isLocal);
    return firstLocal < 0 ? [...this.queue] : this.queue.slice(0, firstLocal);
  }

  /** Takes a result only if it is that of the next action, made on the present version. */
  take({ action, on, version }) {
    if (action !== this.queue[0]?.id || on !== this.now.id) return false;
    this.queue.shift();
    if (version) {
      this.past = [...this.past.slice(1 - MAX_UNDO), this.now];
      this.future = [];
      this.now = version;
    }
    this.#settle();
    return true;
  }

  #settle() {
    while (this.queue.length && isLocal(this.queue[0])) {
      const [kind] = this.queue.shift().edit;
      if (kind === "undo") this.#travel(this.past, this.future);
      else if (kind === "redo") this.#travel(this.future, this.past);
      else if (kind === "pin") this.pinned = this.now.file;
      else if (kind === "unpin") this.pinned = null;
      else this.#handOut(this.now, kind);
    }
  }

  #travel(source, destination) {
    if (!source.length) return;
    destination.push(this.now);
    this.now = source.pop();
  }
}

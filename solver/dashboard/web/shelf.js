// "My boards": every board that was edited or brought in, in the browser's lasting storage.
//
// A record is never changed. Each save writes a new one, and then removes the one that it follows.
// So if two tabs edit one board, each keeps its own, and neither can overwrite the other's.
// A deleted record is left empty, so that a tab can tell it from one that was followed.
//
// Every later release must read a record of format 1: tests/data/kept-1.json is one.

import { withPictures } from "./album.js";
import { attempt, freshId, storedRecords } from "./dom.js";

const SHELF_PREFIX = "snakes-ladders-board:";
export const SHELF_FORMAT = 1;

// These are no edits of the board in hand, so they are not made again when it is next opened.
const NOT_REPLAYED = /^(undo|redo|pin|unpin|download|copy-link|print|read-picture|search|preview|open)/;

export class Shelf {
  /** Why the board in hand is not kept: "full", "forbidden" or null. */
  fault = null;

  /** `places` has, for each board opened in this tab, its record's key and what is in it. */
  constructor(places = {}) {
    this.places = places;
  }

  /** The records, the latest first. */
  list() {
    const records = storedRecords("localStorage", SHELF_PREFIX);
    return records.filter(({ format }) => format).sort((a, b) => b.saved.localeCompare(a.saved));
  }

  keyOf(version) {
    return this.places[version.opened_by]?.key;
  }

  /** The action `id` opens this record, so the edits that follow take its place. */
  continueFrom({ key }, id) {
    this.places[id] = { key, holds: id };
  }

  /** The action `id` opens this file. Says if it is kept already, and then continues from there. */
  recognise(file, id) {
    const record = this.list().find((kept) => kept.file === file && !kept.waiting);
    if (record) this.continueFrom(record, id);
    return Boolean(record);
  }

  /** The action `id` opens a file of the user's own, which is kept without waiting for an edit. */
  bringIn(file, id) {
    if (!this.recognise(file, id)) this.places[id] = {};
  }

  delete(key) {
    attempt(() => localStorage.setItem(key, "{}"));
  }

  /** Whether another tab has carried this board on under another name, and so taken its record. */
  #isTaken({ key }, name) {
    return attempt(() => localStorage.getItem(key) === null) && !this.list().some((kept) => kept.name === name);
  }

  /** Keeps a version that was edited, with any actions that the server has yet to work out. */
  keep(version, queue) {
    const end = queue.findIndex(({ edit }) => NOT_REPLAYED.test(edit[0]));
    const actions = end < 0 ? queue : queue.slice(0, end);
    const place = this.places[version.opened_by];
    const holds = [version.id, ...actions.map(({ id }) => id)].join();
    const isEdited = place || actions.length || version.file !== version.opened;
    if (!isEdited || (place?.holds === holds && !this.#isTaken(place, version.name))) return;

    const { name, file, picture, rows, card_names } = version;
    const record = { format: SHELF_FORMAT, saved: new Date().toISOString(), name, picture, file };
    if (actions.length) record.waiting = { rows, card_names, actions };
    const key = SHELF_PREFIX + freshId();
    try {
      localStorage.setItem(key, withPictures(JSON.stringify(record)));
    } catch (error) {
      this.fault = error.name === "QuotaExceededError" ? "full" : "forbidden";
      return;
    }
    if (place?.key) localStorage.removeItem(place.key);
    this.places[version.opened_by] = { key, holds };
    this.fault = null;
  }
}

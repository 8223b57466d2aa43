// What outlives a reload, or Back and Forward: the design in the address, and all the rest in this
// tab's storage. Each entry in the tab's history has its own record there.

import { albumFor } from "./album.js";
import { attempt, freshId, storedRecords } from "./dom.js";
import { addressFor, LONGEST_SAFE_ADDRESS } from "./sharing.js";

const SESSION_PREFIX = "snakes-ladders-session:";
const STEPS_KEPT = [100, 10, 0]; // Storage is small. If the first count does not fit, try the next.

const entry = history.state?.designerEntry ?? freshId();
const wasReloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
let searchBefore = null; // The address's query, before it last changed.

/** The records in this tab, the latest first. */
function sessions() {
  const records = storedRecords("sessionStorage", SESSION_PREFIX);
  return records.filter(({ store }) => store).sort((a, b) => b.time - a.time);
}

/** What was remembered at this entry of the history; or at this very link, if it was entered again. */
export function recall() {
  const records = sessions();
  const own = records.find(({ key }) => key === SESSION_PREFIX + entry);
  const sameLink = records.find(({ search }) => search && search === location.search);
  // If the address changes just after a reload began, the page comes back at the one before.
  const overtaken = wasReloaded && records[0]?.searchBefore === location.search ? records[0] : undefined;
  return own ?? overtaken ?? sameLink;
}

/** The work that this tab had in hand last, at any address. */
export const latestSession = () => sessions()[0];

/** Never adds to the history, so that Back holds no older design. */
export function showInAddress({ link }) {
  const address = addressFor(location, link);
  const safe = address.length <= LONGEST_SAFE_ADDRESS ? address : addressFor(location, null);
  if (safe === location.href) return;
  searchBefore = location.search;
  attempt(() => history.replaceState(history.state, "", safe)); // Safari refuses a burst.
}

export function remember({ past, now, future, queue, pinned }, rest) {
  if (history.state?.designerEntry !== entry) attempt(() => history.replaceState({ ...history.state, designerEntry: entry }, ""));
  const edits = queue.filter(({ edit }) => !edit[1]?.data); // An upload would not fit.
  const write = (steps) => {
    const latest = (versions) => versions.slice(Math.max(versions.length - steps, 0));
    const store = { past: latest(past), now, future: latest(future), queue: edits, pinned };
    const record = { time: Date.now(), search: location.search, searchBefore, store, ...rest, album: albumFor([store, rest]) };
    return attempt(() => sessionStorage.setItem(SESSION_PREFIX + entry, JSON.stringify(record)));
  };
  if (STEPS_KEPT.some(write)) return;
  for (const { key } of sessions()) sessionStorage.removeItem(key);
  write(0);
}

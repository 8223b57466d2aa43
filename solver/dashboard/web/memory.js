// What outlives the page: the design in the address, and the history in this tab's storage.

const KEY = "snakes-ladders-designer";
const VERSIONS_KEPT = [100, 0]; // Storage is small. If the first count does not fit, try the next.

/** Replaces the address and never adds to the browser's history, so Back holds no older design. */
export function remember({ past, now, future, queue, pinned }, options) {
  const address = new URL(location);
  if (now.link) address.searchParams.set("board", now.link);
  else address.searchParams.delete("board");
  attempt(() => address.href === location.href || history.replaceState(history.state, "", address));
  VERSIONS_KEPT.some((count) => {
    const latest = (versions) => (count ? versions.slice(-count) : []);
    const store = { past: latest(past), now, future: latest(future), queue, pinned };
    return attempt(() => sessionStorage.setItem(KEY, JSON.stringify({ search: location.search, store, options })));
  });
}

/** What was remembered at this very address, or null. */
export function recall() {
  let saved = null;
  attempt(() => (saved = JSON.parse(sessionStorage.getItem(KEY))));
  return saved?.search === location.search ? saved : null;
}

/** Browsers may refuse storage, and Safari refuses a burst of changes to the address. */
function attempt(work) {
  try {
    work();
    return true;
  } catch {
    return false;
  }
}

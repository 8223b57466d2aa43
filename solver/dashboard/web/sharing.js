// Hands a design out: as a file, or as a link.

import { attempt, element } from "./dom.js";

export const LONGEST_SAFE_ADDRESS = 8000; // Common proxies refuse one over 8 KB.
const SECONDS_TO_SAVE = 60;

export function saveFile(name, content, type) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), SECONDS_TO_SAVE * 1000);
}

/** The address of a page, with this link in it, or with none. */
export function addressFor(page, link) {
  const address = new URL(page);
  if (link) address.searchParams.set("board", link);
  else address.searchParams.delete("board");
  return address.href;
}

/**
 * The address at which people open the designer. A host such as Streamlit's own shows it in a
 * frame, and passes the link on. Another site's page would not, and cannot be read from here.
 */
function publicAddress() {
  const address = new URL(attempt(() => top.location.href) ?? location);
  for (const name of ["embed", "embed_options"]) address.searchParams.delete(name);
  address.hash = "";
  return address;
}

/** Gives the notice to show. The link is in it too, since a browser may refuse the clipboard. */
export async function copyLink({ link }) {
  if (!link) return { lines: ["This design is too big for a link. Download it, and send the file."], refused: true };
  const page = publicAddress();
  const address = addressFor(page, link);
  const isCopied = await navigator.clipboard?.writeText(address).then(() => true, () => false);
  const lines = [isCopied ? "The link is copied. It holds the whole design." : "Copy this link. It holds the whole design."];
  if (address.length > LONGEST_SAFE_ADDRESS) {
    lines.push(`It is ${Math.ceil(address.length / 1000)} KB long, and some networks refuse a link over 8 KB. A download is safer.`);
  }
  if (["127.0.0.1", "localhost"].includes(page.hostname)) lines.push("It opens only on a computer that runs the designer.");
  return { lines, text: address };
}

// What page.py wrote for this game, and its words as elements. No text is ever read as markup.

export const byId = (id) => document.getElementById(id);
export const data = JSON.parse(byId("game-data").textContent);

const LONG_TEXT = 60; // Letters. More than these are set smaller.

export function element(name, className, ...children) {
  const made = Object.assign(document.createElement(name), { className });
  made.append(...children);
  return made;
}

/** A sentence as nodes. Each value keeps its own direction, as an English name does in Arabic. */
export function say(key, values = {}) {
  const parts = data.words[key].split(/\{(\w+)\}/);
  return parts.map((part, index) => (index % 2 ? element("bdi", "", values[part]) : part));
}

/** Puts a user's text in an element. */
export function fill(target, text) {
  target.textContent = text;
  target.dir = "auto";
  target.classList.toggle("long", text.length > LONG_TEXT);
  return target;
}

/** Opens a dialog. One that is too long for the screen shows that there is more below. */
export function openDialog(id) {
  const dialog = byId(id);
  if (!dialog.open) dialog.showModal();
  dialog.onscroll = () => dialog.classList.toggle("more", dialog.scrollHeight - dialog.scrollTop > dialog.clientHeight + 8);
  dialog.scrollTop = 0;
  dialog.onscroll();
}

const ownPictures = new Map(Object.entries(JSON.parse(byId("snakes-ladders-design").textContent).pictures ?? {}));

/** A list of the image with this name or address, or of none. */
export function pictureOf(name, alt = "") {
  return name ? [Object.assign(element("img", "picture"), { src: ownPictures.get(name) ?? name, alt })] : [];
}

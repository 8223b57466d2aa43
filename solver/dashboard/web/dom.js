// Small helpers for the page's elements. Nothing here needs a browser newer than Safari 16.4.

export const TEXT_FIELDS = "textarea, input:not([type=checkbox], [type=radio], [type=file])";

export function element(name, properties = {}, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

export const isShown = (node) => Boolean(node?.getClientRects().length);

export const valueOf = (field) => (field.type === "checkbox" ? field.checked : field.value);

export function setValue(field, value) {
  field[field.type === "checkbox" ? "checked" : "value"] = value;
}

export const clamp = (value, least, most) => Math.max(Math.min(value, most), least);

/** For an image, in which nothing can act on the page. */
export const svgAddress = (svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`;

/** What the work gives, or null if it throws. Browsers may refuse storage, among other things. */
export function attempt(work) {
  try {
    return work() ?? true;
  } catch {
    return null;
  }
}

export const freshId = () => Math.random().toString(36).slice(2);

/** The JSON records whose keys have this prefix, each with its `key`. Even naming a storage may throw. */
export function storedRecords(storageName, prefix) {
  const keys = attempt(() => Object.keys(window[storageName]).filter((key) => key.startsWith(prefix))) ?? [];
  return keys.map((key) => ({ ...attempt(() => JSON.parse(window[storageName][key])), key }));
}

// The pictures, each kept once. Versions and the server's answers have only their names: see album.py.

const NAMES = /data:kept\/[0-9a-f]{24}/g;
const pictures = new Map();

export const addToAlbum = (album = {}) => Object.entries(album).forEach(([name, uri]) => pictures.set(name, uri));
export const withPictures = (text) => (pictures.size && text ? text.replace(NAMES, (name) => pictures.get(name) ?? name) : text);
export const knownPictures = () => [...pictures.keys()];

/** The part of the album that a value names. */
export function albumFor(value) {
  const names = pictures.size ? (JSON.stringify(value).match(NAMES) ?? []) : [];
  return Object.fromEntries(names.filter((name) => pictures.has(name)).map((name) => [name, pictures.get(name)]));
}

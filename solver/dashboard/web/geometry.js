// Points and shapes in the drawing's own units.

export const CELL = 100;

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export function distanceToJump(point, { from, to }) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const along = ((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy);
  const share = Math.min(Math.max(along, 0), 1);
  return distance(point, { x: from.x + share * dx, y: from.y + share * dy });
}

export function nearest(items, measure) {
  return items.reduce((best, item) => (best && measure(best) <= measure(item) ? best : item), null);
}

export function shape(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

export const jumpName = (start, end) => `${end > start ? "Ladder" : "Snake"} ${start} → ${end}`;

/** Shows a box above a rectangle of the screen, or below it if there is no room; never over it. */
export function float(box, near) {
  const { offsetWidth: width, offsetHeight: height, offsetParent } = box;
  const frame = offsetParent.getBoundingClientRect();
  const left = near.left + (near.width - width) / 2 - frame.left;
  const above = near.top - height - 4;
  box.style.left = `${Math.max(Math.min(left, frame.width - width), 0)}px`;
  box.style.top = `${(above > 0 ? above : near.bottom + 4) - frame.top}px`;
}

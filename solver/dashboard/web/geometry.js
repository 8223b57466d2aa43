// Points and shapes in the drawing's own units.

import { clamp } from "./dom.js";

export const CELL = 100;
const MARGIN = 4; // Pixels.

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export function distanceToJump(point, { from, to }) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const along = ((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy);
  const share = clamp(along, 0, 1);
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

export function jumpName(start, end, isSign) {
  const [up, down] = isSign ? ["Forward", "Back"] : ["Ladder", "Snake"];
  return end === 0 ? `Back to start from ${start}` : `${end > start ? up : down} ${start} → ${end}`;
}

/** Shows a box above a rectangle of the screen, or else below or beside it; always on the screen. */
export function float(box, near) {
  const { offsetWidth: width, offsetHeight: height, offsetParent } = box;
  const frame = offsetParent.getBoundingClientRect();
  let left = clamp(near.left + (near.width - width) / 2, frame.left, frame.right - width);
  let top = near.top - height - MARGIN;
  if (top < 0) top = near.bottom + MARGIN;
  if (top + height > innerHeight) {
    top = clamp(near.top - height / 2, MARGIN, innerHeight - height - MARGIN);
    left = near.right + width + MARGIN < innerWidth ? near.right + MARGIN : Math.max(near.left - width - MARGIN, 0);
  }
  box.style.left = `${left - frame.left}px`;
  box.style.top = `${top - frame.top}px`;
}

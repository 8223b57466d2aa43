// The pieces on the board: where they stand, and how they walk and ride.
import { byId, data } from "./data.js";
import { animate } from "./motion.js";

const HOP_TIME = 210; // Milliseconds for one cell.
const LONGEST_WALK = 2600;

function shape(parent, name, attributes) {
  const made = document.createElementNS(parent.namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  return parent.appendChild(made);
}

const board = byId("board").firstElementChild;
const tokens = data.colours.map((_, seat) => {
  const token = shape(board, "g", { "data-seat": seat + 1 });
  shape(token, "circle", { r: 43, class: "halo" });
  shape(token, "circle", { r: 33, cy: 4, opacity: 0.35 });
  shape(token, "circle", { r: 30, fill: data.colours[seat], stroke: "#fff", "stroke-width": 5 });
  shape(token, "text", { y: 12 }).textContent = seat + 1;
  return token;
});

const placed = ([x, y], scale = 1) => `translate(${x}px, ${y}px) scale(${scale})`;

/** The transform of a piece on a cell. Those that share it stand in a ring. */
function standing(seat, cell, sharing = [seat]) {
  if (cell === 0) return placed(data.waiting[seat], 0.62);
  const [x, y] = data.centres[cell];
  if (sharing.length === 1) return placed([x + 8, y + 10]);
  const angle = (2 * Math.PI * sharing.indexOf(seat)) / sharing.length;
  const scale = sharing.length > 3 ? 0.62 : 0.76;
  return placed([x - 25 * Math.cos(angle), y + 6 - 25 * Math.sin(angle)], scale);
}

/** Stands each piece on its cell. The `next` to play is lit, and lies on top. */
export function standPieces(cells, next) {
  for (const token of tokens.slice(cells.length)) token.remove();
  cells.forEach((cell, seat) => {
    const token = tokens[seat];
    const sharing = [...cells.keys()].filter((other) => cells[other] === cell);
    token.style.transform = standing(seat, cell, sharing);
    token.classList.toggle("next", seat === next);
    if (!token.isConnected) board.append(token);
  });
  board.append(tokens[next]);
}

/** Says on each piece which cell it is on, for a script that drives the page. */
export const markCells = (cells) => cells.forEach((cell, seat) => (tokens[seat].dataset.at = cell));

/** A ring on a cell that the player may choose. */
export function markAim(cell) {
  const [cx, cy] = data.centres[cell];
  return shape(board, "circle", { class: "aim", cx, cy, r: 46 });
}

function travel(seat, transforms, timing) {
  const token = tokens[seat];
  const transform = [token.style.transform, ...transforms];
  token.style.transform = transforms.at(-1);
  return animate(token, { transform }, timing);
}

/** Hops from cell to cell, wherever the step walks. */
export function walk(seat, from, { events }) {
  const finish = data.cells.at(-1);
  const stops = events.flatMap(([name, cell]) => ({ walked: [cell], bounced: [finish, cell] })[name] ?? []);
  const frames = [];
  let cell = from;
  for (const stop of stops) {
    while (cell !== stop) {
      const [x, y] = data.centres[cell];
      cell += Math.sign(stop - cell);
      const [nextX, nextY] = data.centres[cell];
      frames.push(placed([(x + nextX) / 2 + 8, (y + nextY) / 2 - 22], 1.2), standing(seat, cell));
    }
  }
  if (frames.length) return travel(seat, frames, Math.min((HOP_TIME * frames.length) / 2, LONGEST_WALK));
}

/** Follows the snake, the ladder or the sign that starts on a cell. */
export function ride(seat, start) {
  const { to, path } = data.jumps[start];
  const frames = [...path.map((point) => placed(point, 1.1)), standing(seat, to)];
  return travel(seat, frames, { duration: path.length ? 1300 : 700, easing: "ease-in-out" });
}

/** Takes each piece that is not yet on its cell straight there. `shown` has where they are. */
export function gather(shown, cells) {
  const strays = [...cells.keys()].filter((seat) => shown[seat] !== cells[seat]);
  const timing = { duration: 650, easing: "ease-in-out" };
  return Promise.all(strays.map((seat) => travel(seat, [standing(seat, cells[seat])], timing)));
}

// The players' pieces in a game, each of which walks its way to its new cell.

import { shape } from "./geometry.js";

const MS_A_STOP = 110;
const MOST_MS = 1300;

const placeAt = ({ x, y }) => ({ transform: `translate(${x}px, ${y}px)` });

function newPiece(seat, colour) {
  const number = Object.assign(shape("text", { y: 8 }), { textContent: seat + 1 });
  const piece = shape("g", { class: "piece", "data-seat": seat + 1 });
  piece.append(shape("circle", { r: 19, fill: colour }), number);
  return piece;
}

export function showPieces(layer, pieces) {
  if (layer.childElementCount !== pieces.length) layer.replaceChildren(...pieces.map(({ colour }, seat) => newPiece(seat, colour)));
  pieces.forEach(({ move, cell, way }, seat) => {
    const piece = layer.children[seat];
    const hasMoved = piece.move && piece.move !== move;
    const stops = [...(way.length > 1 ? [] : [{ transform: piece.style.transform }]), ...way.map(placeAt)];
    Object.assign(piece.style, stops.at(-1));
    Object.assign(piece, { move }).dataset.on = cell;
    if (hasMoved && !matchMedia("(prefers-reduced-motion)").matches) {
      piece.animate(stops, Math.min(MS_A_STOP * (stops.length + 1), MOST_MS));
    }
  });
}

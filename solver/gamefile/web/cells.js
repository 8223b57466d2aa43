// A tap on a cell shows its text, which is too small to read on a phone's board.
import { byId, data, fill, openDialog, pictureOf, say } from "./data.js";
import { rideWords } from "./news.js";

const REACH = 72; // From a cell's centre to its corner.

export function listenToCells() {
  const board = byId("board").firstElementChild;
  board.onclick = ({ clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(board.getScreenCTM().inverse());
    const distances = data.centres.map(([cellX, cellY], cell) => (cell ? Math.hypot(cellX - x, cellY - y) : REACH));
    const cell = distances.indexOf(Math.min(...distances));
    if (!(cell in data.labels || cell in data.pictures || cell in data.jumps)) return;
    byId("cell-number").replaceChildren(...say("cell", { cell }));
    byId("cell-picture").replaceChildren(...pictureOf(data.pictures[cell], data.labels[cell]));
    fill(byId("cell-text"), data.labels[cell] ?? "");
    byId("cell-jump").replaceChildren(...(cell in data.jumps ? rideWords([cell, data.jumps[cell].to]) : []));
    openDialog("cell-dialog");
  };
  byId("cell-dialog").onclick = ({ detail }) => detail < 2 && byId("cell-dialog").close();
}

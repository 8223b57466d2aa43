// Who plays: the list of names, the rules for so many, and the dialog that chooses them.
import { byId, data, element, openDialog } from "./data.js";

const rows = [...byId("players").children];
export const nameFields = rows.map((row) => row.querySelector("input"));
export const nameOf = (seat) => nameFields[seat].value.trim() || nameFields[seat].placeholder;

/** A field is as wide as its name, which it takes from this copy. */
export function fitNames() {
  for (const field of nameFields) field.parentElement.dataset.text = field.value || field.placeholder;
}

export function showSeating({ players, computers }) {
  rows.forEach((row, seat) => {
    row.hidden = seat >= players;
    row.classList.toggle("computer", computers.includes(seat));
  });
  const { rules, time } = data.seatings[players];
  byId("rule-list").replaceChildren(...rules.map((rule) => element("li", "", rule)));
  byId("time").textContent = time;
  fitNames();
}

export function showTurn(cells, next) {
  cells.forEach((cell, seat) => {
    rows[seat].setAttribute("aria-current", seat === next);
    rows[seat].querySelector(".at").textContent = cell || "";
  });
}

/** Asks who plays the next game, starting from this record's answer. */
export function chooseSeating({ players, computers, level }, isUnderWay, onChosen) {
  const form = byId("seating");
  const ticks = [...form.elements.computer];
  const showRows = () => ticks.forEach((tick, seat) => (tick.parentElement.hidden = seat >= form.elements.players.value));
  form.elements.players.value = players;
  form.elements.level.value = level;
  ticks.forEach((tick, seat) => {
    tick.checked = computers.includes(seat);
    tick.parentElement.querySelector("bdi").textContent = nameOf(seat);
  });
  form.onchange = showRows;
  showRows();
  byId("new-warning").hidden = !isUnderWay;
  byId("restart").onclick = () => {
    const count = Number(form.elements.players.value);
    const seats = [...ticks.keys()].filter((seat) => seat < count && ticks[seat].checked);
    onChosen({ players: count, computers: seats, level: form.elements.level.value });
  };
  openDialog("new-dialog");
}

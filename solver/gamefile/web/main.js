// The controls. Each changes the record and keeps it at once; what is seen then catches up.
import { cardOf, faceOf } from "./chance.js";
import { byId, data, nameFields, nameOf, say } from "./data.js";
import { showFace, tumble } from "./die.js";
import { replay } from "./game.js";
import { pause, throwConfetti } from "./motion.js";
import { tellFault, tellMove, tellRoll, tellWelcome } from "./news.js";
import { gather, ride, standPieces, walk } from "./pieces.js";
import { ask } from "./question.js";
import { keep, keptRecord, newRecord, scripted } from "./record.js";

let record = keptRecord();
let isBusy = false; // A move is being shown.

/** Where the pieces are seen. One that is being asked stands on the question's cell. */
function cellsOf({ pieces, question }) {
  const cells = pieces.map((piece) => piece.cell);
  if (question) cells[question.seat] = question.moves[0].walk.at(-1);
  return cells;
}

function setBusy(busy) {
  isBusy = busy;
  // A button that is `disabled` would lose the keyboard's focus.
  for (const id of ["roll", "new"]) byId(id).setAttribute("aria-disabled", busy);
  byId("undo").setAttribute("aria-disabled", busy || !record.rolls.length);
}

/** Shows where the pieces are, and whose turn it is. */
function showPosition(game) {
  standPieces(cellsOf(game), game.seat);
  game.pieces.forEach(({ cell }, seat) => {
    document.querySelector(`[data-seat="${seat + 1}"]`).dataset.at = cell;
    const row = byId("players").children[seat];
    row.setAttribute("aria-current", seat === game.seat);
    row.querySelector(".at").textContent = cell || "";
  });
  const isOver = game.winner !== null;
  document.body.style.setProperty("--seat", data.colours[game.seat]);
  byId("turn").replaceChildren(...say(isOver ? "wins" : "turn", { name: nameOf(game.seat) }));
  byId("roll").querySelector("strong").textContent = data.words[isOver ? "play_again" : "roll"];
}

/** Shows a game that is at rest, with its question or its winner. */
function settle(game) {
  showPosition(game);
  setBusy(false);
  if (game.question) ask(game.question, cardOf(record.seed, game.asked), takeAnswer);
  if (game.winner === null) return;
  byId("winner").replaceChildren(...say("wins", { name: nameOf(game.winner) }));
  byId("cheer").showModal();
  throwConfetti();
}

/** Goes straight to a record's game. */
function load(next) {
  record = next;
  keep(record);
  setBusy(false);
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const game = replay(record.rolls);
  showFace(record.rolls.at(-1)?.face ?? data.faces.at(-1));
  if (game.question) tellRoll(game.question);
  else if (game.last) tellMove(game);
  else tellWelcome();
  settle(game);
}

/** Waits for each stage in turn. It stops if the address starts another game meanwhile. */
async function perform(...stages) {
  const performed = record;
  setBusy(true);
  for (const stage of stages) if (record === performed) await stage();
}

/** The stages of the last move that come after its walk. */
function arrival(before, game) {
  const { seat, from, move } = game.last;
  const rides = move.rides ?? [];
  const shown = cellsOf(before);
  shown[seat] = rides.length ? move.to : (move.walk?.at(-1) ?? from);
  return [
    () => tellMove(game),
    ...rides.flatMap((start) => [() => pause(350), () => ride(seat, start)]),
    () => gather(shown, cellsOf(game)),
    () => settle(game),
  ];
}

function roll() {
  if (isBusy) return;
  const before = replay(record.rolls);
  if (before.winner !== null) return load(newRecord());
  if (before.question) return settle(before);
  record.rolls.push({ face: faceOf(record.seed, record.rolls.length) });
  keep(record);
  const game = replay(record.rolls);
  const rolled = game.question ?? game.last;
  const move = rolled.move ?? rolled.moves[0];
  perform(
    () => tumble(rolled.face),
    () => tellRoll(rolled),
    () => walk(rolled.seat, rolled.from, move.walk),
    ...(game.question ? [() => pause(250), () => settle(game)] : arrival(before, game)),
  );
}

/** The answer counts at once, and the piece moves when the card is put away. */
function takeAnswer(isRight) {
  const before = replay(record.rolls);
  record.rolls.at(-1).answer = isRight;
  keep(record);
  const putAway = new Promise((done) => byId("card").addEventListener("close", done, { once: true }));
  perform(() => putAway, ...arrival(before, replay(record.rolls)));
}

function followAddress() {
  const { record: given, fault } = scripted(location.hash);
  load(given ?? { ...record });
  if (fault) tellFault(fault);
  // Else a reload would start the scripted game again.
  if (given) history.replaceState(null, "", location.href.split("#")[0]);
}

document.body.classList.add("live");
for (const part of document.querySelectorAll("[data-live]")) part.hidden = false;
byId("no-script").remove();
byId("rules-dialog").prepend(byId("rules"));

byId("roll").onclick = roll;
byId("undo").onclick = () => isBusy || load({ ...record, rolls: record.rolls.slice(0, -1) });
byId("new").onclick = () => isBusy || byId("new-dialog").showModal();
byId("help").onclick = () => byId("rules-dialog").showModal();
byId("restart").onclick = byId("rematch").onclick = () => load(newRecord());
for (const field of nameFields) {
  field.oninput = () => {
    keep(record);
    if (!isBusy) showPosition(replay(record.rolls));
  };
  field.onkeyup = (event) => event.key === "Enter" && byId("roll").focus();
}
// Space and Enter roll when nothing else has the focus, so that a class needs no mouse.
addEventListener("keydown", (event) => {
  if (event.target !== document.body || ![" ", "Enter"].includes(event.key)) return;
  event.preventDefault();
  if (!document.querySelector("dialog[open]")) roll();
});
addEventListener("hashchange", followAddress);
followAddress();

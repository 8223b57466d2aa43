// The controls. Each changes the record and keeps it at once; what is seen then catches up.
import { listenToCells } from "./cells.js";
import { answerByChance, cardOf, dieFor, optionFor, rollDie } from "./chance.js";
import { byId, data, openDialog, say } from "./data.js";
import { showFace, tumble } from "./die.js";
import { showEnding } from "./ending.js";
import { cellOf, eventsOf, replay, targetOf } from "./game.js";
import { pause, wait } from "./motion.js";
import { tellFault, tellMove, tellRoll, tellWelcome, verdict } from "./news.js";
import { listenToOptions, offerDice, offerMoves, withdrawOptions } from "./options.js";
import { gather, markCells, ride, standPieces, walk } from "./pieces.js";
import { chooseSeating, fitNames, nameFields, nameOf, showSeating, showTurn } from "./players.js";
import { ask, showVerdict } from "./question.js";
import { keep, keptRecord, newRecord, restored, scripted, withNames } from "./record.js";

// In milliseconds.
const DOUBLE_TAP = 450; // A move takes at least this long, so that a second tap does nothing.
const COMPUTER_THINKS = 1400;
const COMPUTER_READS = 2500;

let record = keptRecord();
let isBusy = false; // A move is being shown, or the computer is playing.
let host = null; // The designer, if the page is its Play tab.

const isComputer = (seat) => record.computers.includes(seat);
const isUnderWay = (game) => record.rolls.length > 0 && !game.isOver;
/** The index of the last roll that a person made, or -1. Take back goes to just before it. */
const lastOwnRoll = (game) => game.movers.findLastIndex((seat) => !isComputer(seat));

/** Where the pieces are seen. One that is being asked stands on the question's cell. */
function cellsOf({ pieces, question }) {
  const cells = pieces.map(cellOf);
  if (question) cells[question.seat] = targetOf(question.steps[0]);
  return cells;
}

function setBusy(busy) {
  isBusy = busy;
  withdrawOptions();
  byId("roll").setAttribute("aria-disabled", busy); // If `disabled`, it would lose the focus.
}

/** Shows where the pieces are, and whose turn it is. */
function showPosition(game) {
  const { isOver } = game;
  standPieces(cellsOf(game), game.seat);
  markCells(game.pieces.map(cellOf));
  showTurn(game.pieces.map(cellOf), game.seat);
  document.body.style.setProperty("--seat", data.colours[game.seat]);
  byId("turn").replaceChildren(...(isOver ? verdict(game) : say("turn", { name: nameOf(game.seat) })));
  byId("roll").querySelector("strong").textContent = data.words[isOver ? "play_again" : "roll"];
  byId("undo").setAttribute("aria-disabled", lastOwnRoll(game) < 0);
  host?.postMessage({ record: withNames(record), isUnderWay: isUnderWay(game) }, "*");
}

/** Shows a game that is at rest: with its choice, question or winner, or for the computer to go on. */
function settle(game) {
  showPosition(game);
  setBusy(false);
  const card = game.question && cardOf(record.seed, targetOf(game.question.steps[0]), game.answers);
  if (game.isOver) showEnding(game, record);
  else if (!isComputer(game.seat) && game.question) ask(game.question, card, takeAnswer);
  else if (game.question) answerForComputer(game.question, card);
  else if (isComputer(game.seat)) perform(() => wait(COMPUTER_THINKS), untilNoDialog, () => playForComputer(game));
  else if (game.choice) offerMoves(game.choice, takeOption);
  else if (data.dice.length > 1) offerDice(game.seat, game.pieces[game.seat].state, roll);
}

function playForComputer({ choice, pieces, seat }) {
  if (choice) takeOption(optionFor(record.level, choice.options));
  else roll(dieFor(record.level, pieces[seat].state));
}

/** Goes straight to a record's game. */
function load(next) {
  record = { ...next }; // Whatever was being shown of the old one stops.
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  for (const token of document.querySelectorAll("[data-seat]")) token.getAnimations().forEach((motion) => motion.cancel());
  const game = replay(record);
  showSeating(record);
  showFace(record.rolls.at(-1)?.face ?? data.dice[0].faces.at(-1));
  if (game.choice || game.question) tellRoll(game.choice ?? game.question);
  else if (game.last) tellMove(game);
  else tellWelcome(askWhoPlays);
  settle(game);
}

function begin(next) {
  keep(next, true);
  load(next);
}

/** Waits for each stage in turn. It stops if another record is loaded meanwhile. */
async function perform(...stages) {
  const performed = record;
  setBusy(true);
  for (const stage of stages) if (record === performed) await stage();
}

/** The computer waits while people read the rules, or the page is out of sight. */
async function untilNoDialog() {
  while (document.querySelector("dialog[open]") || document.hidden || !innerWidth) await wait(COMPUTER_THINKS);
}

/** The stages of the last move that come after its walk. */
function arrival(before, game) {
  const { seat, from, step } = game.last;
  const rides = eventsOf(step, "rode");
  const shown = cellsOf(before);
  shown[seat] = rides.at(-1)?.[1] ?? targetOf(step) ?? from;
  return [
    () => tellMove(game),
    ...rides.flatMap(([start]) => [() => pause(350), () => ride(seat, start)]),
    () => gather(shown, cellsOf(game)),
  ];
}

/** The stages of the last roll that come after the die. A choice has none, until it is made. */
function move(before, game) {
  const rolled = game.question ?? game.last;
  const leastTime = wait(DOUBLE_TAP);
  const stages = [
    () => walk(rolled.seat, rolled.from, rolled.step ?? rolled.steps[0]),
    ...(game.question || game.choice ? [() => pause(250)] : arrival(before, game)),
  ];
  return [...(game.choice ? [] : stages), () => leastTime, () => settle(game)];
}

function roll(die = 0) {
  const before = replay(record);
  if (before.isOver) return begin(newRecord(record));
  if (before.question || before.choice) return settle(before);
  const again = record.takenBack.pop();
  const face = again?.die === die ? again.face : rollDie(die);
  record.rolls.push({ die, face });
  keep(record);
  const game = replay(record);
  perform(() => tumble(face, data.dice[die]), () => tellRoll({ seat: before.seat, face }), ...move(before, game));
}

function takeOption({ option }) {
  const before = replay(record);
  record.rolls.at(-1).option = option;
  keep(record);
  perform(...move(before, replay(record)));
}

/** The answer counts at once, and the piece moves when the card is put away. */
function takeAnswer(isRight) {
  const before = replay(record);
  record.rolls.at(-1).answer = isRight;
  keep(record);
  const game = replay(record);
  const putAway = new Promise((done) => byId("card").addEventListener("close", done, { once: true }));
  const leastTime = putAway.then(() => wait(DOUBLE_TAP));
  perform(() => putAway, ...arrival(before, game), () => leastTime, () => settle(game));
}

function answerForComputer(question, card) {
  const isRight = answerByChance();
  perform(
    () => ask(question, card, null),
    () => wait(COMPUTER_READS),
    () => showVerdict(card, isRight, isRight ? card?.right : Number(card?.right === 0)),
    () => wait(COMPUTER_READS),
    () => {
      if (!byId("card").open) byId("card").showModal(); // It was put away early, by Esc.
      takeAnswer(isRight);
      byId("card").close();
    },
  );
}

/** The computer's rolls since then go too. The same faces come again. */
function takeBack() {
  const index = lastOwnRoll(replay(record));
  (byId("ways").firstElementChild ?? byId("roll")).focus();
  if (index < 0) return;
  const faces = record.rolls.slice(index).map(({ die = 0, face }) => ({ die, face }));
  begin({ ...record, rolls: record.rolls.slice(0, index), takenBack: [...record.takenBack, ...faces.reverse()] });
}

function askWhoPlays() {
  chooseSeating(record, isUnderWay(replay(record)), (seating) => {
    begin(newRecord(seating));
    byId("roll").focus();
  });
}

function followAddress() {
  const { record: given, fault } = scripted(location.hash);
  if (given) begin(given);
  else load(record);
  if (fault) tellFault(fault);
  // Else a reload would start the scripted game again.
  if (given) history.replaceState(null, "", location.href.split("#")[0]);
}

document.body.classList.add("live");
for (const part of document.querySelectorAll("[data-live]")) part.hidden = false;
byId("no-script").remove();
byId("rules-dialog").prepend(byId("rules"));

byId("roll").onclick = () => isBusy || roll();
byId("undo").onclick = takeBack;
byId("new").onclick = askWhoPlays;
byId("help").onclick = () => openDialog("rules-dialog");
byId("rematch").onclick = () => begin(newRecord(record));
for (const field of nameFields) {
  field.oninput = () => {
    keep(record);
    fitNames();
    if (!isBusy) showPosition(replay(record));
  };
  field.onkeyup = (event) => event.key === "Enter" && byId("roll").focus();
}
listenToCells();
listenToOptions();
// Space and Enter roll when nothing else has the focus, so that a class needs no mouse.
addEventListener("keydown", (event) => {
  if (event.target !== document.body || ![" ", "Enter"].includes(event.key)) return;
  event.preventDefault();
  if (document.querySelector("dialog[open]") || isBusy) return;
  if (byId("roll").hidden) byId("ways").firstElementChild.focus();
  else roll();
});
// The designer hands over the game that it keeps, and is then told of each position.
addEventListener("message", ({ source, data: message }) => {
  if (source !== parent || source === window || !message?.isDesigner) return;
  host = source;
  load(restored(message.record) ?? newRecord());
});
addEventListener("hashchange", followAddress);
followAddress();

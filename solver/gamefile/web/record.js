// A game's record: who plays, the computer's level, the deck's seed, the rolls, and the faces
// that were taken back and so come again. It is kept in the browser, or read from the address.
import { dieFor, freshSeed, optionFor } from "./chance.js";
import { data } from "./data.js";
import { afterRoll, replay } from "./game.js";
import { nameFields } from "./players.js";

const STORAGE_KEY = `snakes-ladders-game-${data.id}`;
const ANSWERS = new Map([["y", true], ["yes", true], ["n", false], ["no", false]]);

export function newRecord({ players = data.players, computers = [], level = data.strategy } = {}) {
  return { players, computers, level, seed: freshSeed(), rolls: [], takenBack: [] };
}

export const withNames = (record) => ({ ...record, names: nameFields.map((field) => field.value) });

/** The record in a kept one, or null if it cannot be played. The players' names are put back. */
export function restored(kept) {
  try {
    const { names, ...record } = { ...newRecord(), ...kept };
    replay(record);
    names.forEach((name, seat) => (nameFields[seat].value = name));
    return record;
  } catch {
    return null;
  }
}

/** Storage may be full or forbidden. The game goes on without it. */
function withStore(name, use) {
  try {
    return use(window[name]);
  } catch {
    return null;
  }
}

const keptIn = (name) => withStore(name, (store) => JSON.parse(store.getItem(STORAGE_KEY)));

/** The tab keeps its own game, and the browser the one that was last played or `isBegun`. */
export function keep(record, isBegun = false) {
  const write = (store) => store.setItem(STORAGE_KEY, JSON.stringify(withNames(record)));
  withStore("sessionStorage", write);
  if (isBegun || record.rolls.length || !keptIn("localStorage")?.rolls?.length) withStore("localStorage", write);
}

export function keptRecord() {
  return restored(keptIn("sessionStorage")) ?? restored({ ...keptIn("localStorage"), takenBack: [] }) ?? newRecord();
}

/** The face of a die that a word such as "4" or "6+3" stands for, if any. */
function faceOf(word, { faces, count, sides }) {
  const dice = word.split("+").map(Number).sort((a, b) => a - b);
  const isThrow = dice.length === count && dice[0] > 0 && dice.at(-1) <= sides;
  const total = dice.length === 1 || isThrow ? dice.reduce((sum, die) => sum + die) : NaN;
  return faces.find((face) => face === (typeof face === "string" ? dice.join("+") : total));
}

/** The places of the dice that can show a word. */
const diceShowing = (word) => [...data.dice.keys()].filter((die) => faceOf(word, data.dice[die]) !== undefined);

/** For an address such as #players=3&computer=2&rolls=4,6: its `record`, or the word at `fault`. */
export function scripted(hash) {
  const fields = new URLSearchParams(hash.slice(1).replaceAll("+", "%2B"));
  if (!["players", "computer", "rolls"].some((name) => fields.has(name))) return {};
  const wordsOf = (name) => (fields.get(name) ?? "").toLowerCase().split(/[,\s]+/).filter(Boolean);
  const [count = data.players] = wordsOf("players");
  const [seats, faces, answers] = ["computer", "rolls", "answers"].map(wordsOf);
  const fault =
    (Object.hasOwn(data.seatings, count) ? undefined : count) ??
    seats.find((seat) => !/^[1-9]$/.test(seat) || Number(seat) > count) ??
    faces.find((face) => !diceShowing(face).length) ??
    answers.find((answer) => !ANSWERS.has(answer));
  if (fault) return { fault };

  const record = newRecord({ players: Number(count), computers: seats.map((seat) => seat - 1) });
  let game = replay(record);
  for (const face of faces) {
    if (game.question || game.isOver) break;
    const die = dieFor(data.strategy, game.pieces[game.seat].state, diceShowing(face));
    const roll = { die, face: faceOf(face, data.dice[die]) };
    if (roll.face === undefined) return { fault: face };
    const { choice } = afterRoll(game, roll);
    if (choice) roll.option = optionFor(data.strategy, choice.options).option;
    if (afterRoll(game, roll).question) roll.answer = ANSWERS.get(answers.shift());
    record.rolls.push(roll);
    game = afterRoll(game, roll);
  }
  return { record };
}

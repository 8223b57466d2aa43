// A game's record is its seed and its rolls. It is kept in the browser, or read from the address.
import { freshSeed } from "./chance.js";
import { data, nameFields } from "./data.js";
import { afterRoll, replay } from "./game.js";

const STORAGE_KEY = `snakes-ladders-game-${data.id}`;
const ANSWERS = new Map([["y", true], ["yes", true], ["n", false], ["no", false]]);

export const newRecord = () => ({ seed: freshSeed(), rolls: [] });

/** The tab's own game comes first, so that two tabs can each hold one. */
const STORES = ["sessionStorage", "localStorage"];

export function keep(record) {
  const text = JSON.stringify({ ...record, names: nameFields.map((field) => field.value) });
  for (const store of STORES) {
    try {
      window[store].setItem(STORAGE_KEY, text);
    } catch {
      // Storage may be full or forbidden. The game goes on without it.
    }
  }
}

/** The game that was kept, or else a new one. The players' names are put back. */
export function keptRecord() {
  for (const store of STORES) {
    try {
      const { seed, rolls, names } = JSON.parse(window[store].getItem(STORAGE_KEY));
      replay(rolls);
      nameFields.forEach((field, seat) => (field.value = names[seat]));
      return { seed, rolls };
    } catch {
      // Nothing is kept there, or nothing that can be played.
    }
  }
  return newRecord();
}

/** For an address such as #rolls=4,6&answers=y: its `record`, or the word that is at `fault`. */
export function scripted(hash) {
  const fields = new URLSearchParams(hash.slice(1));
  if (!fields.has("rolls")) return {};
  const wordsOf = (name) => (fields.get(name) ?? "").toLowerCase().split(/[,\s]+/).filter(Boolean);
  const [faces, answers] = [wordsOf("rolls"), wordsOf("answers")];
  const fault =
    faces.find((face) => !data.faces.includes(Number(face))) ??
    answers.find((answer) => !ANSWERS.has(answer));
  if (fault) return { fault };

  const record = newRecord();
  let game = replay([]);
  for (const face of faces) {
    if (game.question || game.winner !== null) break;
    const roll = { face: Number(face) };
    if (afterRoll(game, roll).question) roll.answer = ANSWERS.get(answers.shift());
    record.rolls.push(roll);
    game = afterRoll(game, roll);
  }
  return { record };
}

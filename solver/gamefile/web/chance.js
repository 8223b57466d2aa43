// The die, the computer's choices and answers, and the deck, whose order follows from a game's seed.
import { data } from "./data.js";

export const freshSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];
const freshShare = () => freshSeed() / 2 ** 32;

export function rollDie(die) {
  const { faces, limits } = data.dice[die];
  const share = freshShare();
  return faces[limits.findIndex((limit) => share < limit)];
}

const anyOf = (items) => items[Math.floor(freshShare() * items.length)];

/** The die that a strategy throws from a state. If it is random, that is one of `among`. */
export const dieFor = (strategy, state, among = [...data.dice.keys()]) => data.diePlays[strategy]?.[state] ?? anyOf(among);

/** The one of a roll's options that a strategy plays. */
export function optionFor(strategy, options) {
  if (strategy === "random") return anyOf(options.flatMap((option) => Array(option.ways).fill(option)));
  return options.find(({ plays }) => plays.includes(strategy)) ?? options[0];
}

export const answerByChance = () => freshShare() < data.answerChance;

/** The number at `index` in a seed's stream, from 0 up to 1. It is SplitMix on 32 bits. */
function random(seed, index) {
  let bits = (seed + Math.imul(index + 1, 0x9e3779b9)) | 0;
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** The card for a question on this cell, after the `earlier` answers. A used-up deck is shuffled again. */
export function cardOf(seed, cell, earlier) {
  if (data.promptCells.includes(cell)) {
    return { question: `${data.prompt}\n${data.labels[cell] ?? ""}`.trim(), picture: data.pictures[cell], answer: "", choices: [] };
  }
  const number = earlier.filter((answer) => !data.promptCells.includes(answer.cell)).length;
  const deck = [...data.cards];
  if (!deck.length) return null;
  let draws = 0;
  for (let dealt = 0; dealt <= number; dealt += deck.length) {
    const latest = deck.at(-1);
    for (let last = deck.length - 1; last > 0; last--) {
      const other = Math.floor(random(seed, -2 - draws++) * (last + 1));
      [deck[last], deck[other]] = [deck[other], deck[last]];
    }
    if (dealt && deck[0] === latest) deck.reverse(); // No card comes twice running.
  }
  return deck[number % deck.length];
}

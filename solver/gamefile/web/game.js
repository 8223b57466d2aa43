// A game, from its rolls and answers. Each step is looked up in the table that moves.py describes.
// Only what concerns several pieces is here: whose turn it is, meeting, holding, and a turn taken back.
import { data } from "./data.js";

/** The fields of each of a step's events that has one of these names. */
export const eventsOf = (step, ...names) => step.events.filter(([name]) => names.includes(name)).map(([, ...fields]) => fields);
export const targetOf = (step) => eventsOf(step, "walked", "bounced").at(-1)?.[0];
export const cellOf = (piece) => data.cells[piece.state];

/**
 * The game of so many `players` after `rolls`, each a `die` and its `face`, with its `option` and
 * its `answer` once it has had them. `last` tells of the latest roll, `choice` of one that waits for
 * its option, and `question` of one that waits for its answer. `answers` has the seat, the cell
 * and the outcome of each question so far.
 */
export function replay({ players, rolls }) {
  const pieces = data.seatings[players].starts.map((cell) => ({ state: data.stateOf[cell], owed: 0 }));
  return rolls.reduce(afterRoll, { pieces, found: pieces, seat: 0, turns: 0, answers: [], movers: [], winner: null, isOver: false });
}

export function afterRoll(game, { die = 0, face, option, answer }) {
  const { seat } = game;
  const from = cellOf(game.pieces[seat]);
  const options = data.steps[game.pieces[seat].state][die][data.dice[die].faces.indexOf(face)];
  const movers = [...game.movers, seat];
  if (options.length > 1 && option === undefined) return { ...game, movers, choice: { seat, face, from, options } };
  const { steps } = options.length > 1 ? options.find((each) => each.option === option) : options[0];
  const isAsked = steps.length > 1;
  if (isAsked && answer === undefined) return { ...game, movers, question: { seat, face, from, steps } };

  const step = amongOthers(game, steps[isAsked && !answer ? 1 : 0]);
  const mover = { state: step.to, owed: Math.max(step.turns - 1, 0) };
  const isMet = (piece) => "sends" in step && cellOf(piece) === cellOf(mover);
  const moved = game.pieces.map((piece, other) => (other === seat ? mover : isMet(piece) ? { state: step.sends, owed: 0 } : piece));
  const pieces = eventsOf(step, "restored").length ? game.found : moved;
  const shifted = [...pieces.keys()].filter((other) => other !== seat && cellOf(pieces[other]) !== cellOf(game.pieces[other]));
  const last = { seat, face, from, step, shifted, missed: [], held: [] };
  const answers = isAsked ? [...game.answers, { seat, isRight: answer, cell: targetOf(steps[0]) }] : game.answers;
  const after = { ...game, pieces, last, answers, movers, question: null, turns: game.turns + step.turns };
  if (step.to === data.steps.length) return { ...after, winner: seat, isOver: true };
  if (pieces.every((_, each) => isHeld(pieces, each))) return { ...after, isOver: true };
  return step.turns ? nextTurn(after) : after;
}

/** A step as it goes in this game: it may be blocked, or end the turn on a hold cell. */
function amongOthers({ pieces, seat }, step) {
  if (pieces.length === 1) return step;
  const landing = data.cells[step.to];
  if (!step.blocked || !pieces.some((piece, other) => other !== seat && cellOf(piece) === landing)) return { ...step, ...step.stops };
  return { ...step.blocked, events: [...step.events.slice(0, -1), ["stayed", "blocked", landing]] };
}

export function isHeld(pieces, seat) {
  const cell = cellOf(pieces[seat]);
  return pieces.length > 1 && data.holdCells.includes(cell) && pieces.filter((piece) => cellOf(piece) === cell).length === 1;
}

/** Passes the turn on, and past every piece that owes one or is held. */
function nextTurn(game) {
  const pieces = game.pieces.map((piece) => ({ ...piece }));
  const [missed, held] = [new Set(), new Set(isHeld(pieces, game.seat) ? [game.seat] : [])];
  let seat = (game.seat + 1) % pieces.length;
  while (pieces[seat].owed || isHeld(pieces, seat)) {
    (pieces[seat].owed ? missed : held).add(seat);
    pieces[seat].owed = Math.max(pieces[seat].owed - 1, 0);
    seat = (seat + 1) % pieces.length;
  }
  return { ...game, pieces, found: pieces, seat, last: { ...game.last, missed: [...missed], held: [...held] } };
}

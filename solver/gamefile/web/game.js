// A game, from its rolls and answers. Each move is looked up in the table that moves.py describes.
// Only what concerns several pieces is here: whose turn it is, captures, and a turn taken back.
import { data } from "./data.js";

/**
 * The game after `rolls`, each a `face` with its `answer` if it has had one.
 * `last` tells of the latest move, and `question` of a roll that waits for its answer.
 */
export function replay(rolls) {
  const pieces = data.starts.map((cell) => ({ cell, owed: 0 }));
  const first = { pieces, found: pieces, seat: 0, memory: 0, asked: 0, winner: null };
  return rolls.reduce(afterRoll, first);
}

export function afterRoll(game, { face, answer }) {
  const { seat } = game;
  const from = game.pieces[seat].cell;
  const moves = data.moves[`${from}/${game.memory}`][data.faces.indexOf(face)];
  const isAsked = moves.length > 1;
  if (isAsked && answer === undefined) return { ...game, question: { seat, face, from, moves } };

  const move = moves[isAsked && !answer ? 1 : 0];
  const captured = [];
  const moved = game.pieces.map((piece, other) => {
    if (other === seat) return { cell: move.to, owed: move.owes ?? 0 };
    if (!("captures" in move) || piece.cell !== move.to) return piece;
    captured.push(other);
    return { cell: move.captures, owed: 0 };
  });
  const pieces = move.restores ? game.found : moved;
  const last = { seat, face, from, move, answer, captured, missed: [] };
  const after = { ...game, pieces, last, question: null, asked: game.asked + Number(isAsked) };
  if (move.wins) return { ...after, winner: seat };
  return "again" in move ? { ...after, memory: move.again } : nextTurn(after);
}

/** Passes the turn on, and past every piece that owes one. */
function nextTurn(game) {
  const pieces = game.pieces.map((piece) => ({ ...piece }));
  const missed = new Set();
  let seat = (game.seat + 1) % pieces.length;
  while (pieces[seat].owed) {
    pieces[seat].owed--;
    missed.add(seat);
    seat = (seat + 1) % pieces.length;
  }
  const last = { ...game.last, missed: [...missed] };
  return { ...game, pieces, found: pieces, seat, memory: 0, last };
}

// A move in words, for the panel that a screen reader also reads out.
import { byId, data, element, fill, nameOf, say } from "./data.js";
import { faceText } from "./die.js";

const line = (...sentences) => element("p", "", ...sentences.flatMap((nodes) => [...nodes, " "]));
const headline = (nodes) => element("p", "headline", ...nodes);

function announce(tone, ...lines) {
  byId("news").className = tone;
  byId("news").replaceChildren(...lines);
}

/** Where a move that began on `from` takes its piece. */
export function destination(from, move) {
  if (move.wins) return say("finish");
  if (move.to === from && !move.rides) return say("stay");
  if (move.to === 0) return say("to_start");
  if (!move.rides) return say("go_to", { cell: move.to });
  return say(move.to > move.rides[0] ? "up" : "down", { cell: move.to });
}

export const tellWelcome = () => announce("", headline(say("welcome")), line(say("names")));
export const tellFault = (word) => announce("bad", line(say("bad_address", { word })));

export function tellRoll({ seat, face }) {
  announce("", line(say("rolled", { name: nameOf(seat), roll: faceText(face) })));
}

/** The game's last move. The board's own message is its headline, if it has one. */
export function tellMove(game) {
  const { seat, face, from, move, answer, captured, missed } = game.last;
  const name = nameOf(seat);
  const hasLanded = move.walk && (move.rides || move.walk.at(-1) === move.to);
  // A jump's message belongs to those who take it.
  const landings = hasLanded && !(move.to in data.jumps) ? [move.to] : [];
  const labels = [...(move.rides ?? []), ...landings].map((cell) => data.labels[cell]).filter(Boolean);
  const end = move.restores ? { to: game.pieces[seat].cell } : move;
  const outcome = move.wins ? say("wins", { name }) : destination(from, end);

  const opening = [say("rolled", { name, roll: faceText(face) })];
  if (move.forfeits) opening.push(say("third"));
  if (labels.length) opening.push(outcome);
  const headlines = labels.length ? labels.map((label) => fill(headline([]), label)) : [headline(outcome)];
  const sequels = captured.map((other) => say("captured", { name: nameOf(other) }));
  if (move.owes) sequels.push(say("owes", { turns: move.owes }));
  sequels.push(...missed.map((other) => say("misses", { name: nameOf(other) })));
  if ("again" in move && !move.wins) sequels.push(say("again"));
  const next = element("p", "unseen", ...(move.wins ? [] : say("turn", { name: nameOf(game.seat) })));
  announce(toneOf(move, answer), line(...opening), ...headlines, line(...sequels), next);
}

function toneOf(move, answer) {
  if (move.rides) return move.to > move.rides[0] ? "good" : "bad";
  if (move.owes || move.forfeits || answer === false) return "bad";
  return move.wins || answer ? "good" : "";
}

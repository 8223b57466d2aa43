// A roll's events in words, for the panel that a screen reader also reads out.
import { byId, data, element, fill, pictureOf, say } from "./data.js";
import { faceText } from "./die.js";
import { cellOf, eventsOf } from "./game.js";
import { nameOf } from "./players.js";

const spaced = (sentences) => sentences.flatMap((nodes, index) => (index ? [" ", ...nodes] : nodes));
const line = (...sentences) => element("p", "", ...spaced(sentences));
const headline = (...sentences) => element("p", "headline", ...spaced(sentences));
const goTo = (cell) => (cell ? say("go_to", { cell }) : say("to_start"));

function announce(tone, ...lines) {
  byId("news").className = tone;
  byId("news").replaceChildren(...lines);
}

export const verdict = ({ winner }) => (winner === null ? say("draw") : say("wins", { name: nameOf(winner) }));

export const rideWords = ([start, cell]) => (cell ? say(cell > start ? "up" : "down", { cell }) : say("to_start"));

/** The sentences on where a step takes its piece. */
export function destination(step) {
  const rides = eventsOf(step, "rode");
  if (step.to === data.steps.length) return [say("finish")];
  if (eventsOf(step, "stayed").length) return [say("stay")];
  if (rides.length) return rides.map(rideWords);
  if (eventsOf(step, "restored").length) return [say("cancelled")];
  const hasMoved = eventsOf(step, "landed").length || eventsOf(step, "forfeited")[0]?.[0] === "restart";
  return [hasMoved ? goTo(data.cells[step.to]) : say("stay")];
}

/** Why a step goes otherwise than its roll says. */
function reasons({ step, face, from }) {
  const isLeg = ([name] = []) => ["walked", "bounced"].includes(name);
  const firstThrow = from === 0 && data.firstThrows.includes(String(face)) ? [say("first_throw")] : [];
  const later = step.events.flatMap(([name, field, cell], index) => {
    const goose = isLeg([name]) && isLeg(step.events[index + 1]) ? [say("moves_again", { cell: field })] : [];
    if (name === "bounced") return [say("bounced", { cell: field }), ...goose];
    if (name === "picked") return [say("picked", { roll: faceText(field) })];
    if (name === "forfeited") return [say("third")];
    if (name === "asked" && !field) return [say("wrong_answer")];
    return name === "stayed" && ["too_high", "not_entered", "blocked"].includes(field) ? [say(field, { rolls: data.enterOn, cell })] : goose;
  });
  return [...firstThrow, ...later];
}

export function tellWelcome(onChoose) {
  const choose = Object.assign(element("button", "", data.words.who), { onclick: onChoose });
  announce("welcome", element("div", "", headline(say("welcome")), line(say("names"))), choose);
}

export const tellFault = (word) => announce("bad", line(say("bad_address", { word })));

export function tellRoll({ seat, face }) {
  announce("", line(say("rolled", { name: nameOf(seat), roll: faceText(face) })));
}

/** The game's last roll. The board's own message is its headline, if it has one. */
export function tellMove(game) {
  const { seat, face, step, shifted, missed, held } = game.last;
  const name = nameOf(seat);
  const isWon = game.winner !== null;
  // A jump's message belongs to those who take it.
  const landings = eventsOf(step, "landed").filter(([cell]) => !(cell in data.jumps));
  const cells = [...(eventsOf(step, "stayed").length ? [] : eventsOf(step, "rode")), ...landings].map(([cell]) => cell);
  const labelled = cells.filter((cell) => cell in data.labels);
  const outcome = isWon ? [say("wins", { name })] : destination(step);

  const opening = [say("rolled", { name, roll: faceText(face) }), ...reasons(game.last), ...(labelled.length ? outcome : [])];
  const headlines = labelled.length ? labelled.map((cell) => fill(headline(), data.labels[cell])) : [headline(...outcome)];
  const pictured = cells.findLast((cell) => cell in data.pictures);
  headlines.at(-1).prepend(...pictureOf(data.pictures[pictured], data.labels[pictured]));
  const sequels = shifted.map((other) => {
    const cell = cellOf(game.pieces[other]);
    const isSentHome = cell === data.home && !eventsOf(step, "restored").length;
    return say(isSentHome ? "captured" : "returns", { name: nameOf(other), cell });
  });
  if (step.turns > 1) sequels.push(say("owes", { turns: step.turns - 1 }));
  sequels.push(...missed.map((other) => say("misses", { name: nameOf(other) })));
  sequels.push(...held.map((other) => say("held", { name: nameOf(other) })));
  if (!step.turns) sequels.push(say("again"));
  const next = element("p", "unseen", ...(game.isOver ? [] : say("turn", { name: nameOf(game.seat) })));
  announce(isWon ? "good" : toneOf(step), line(...opening), ...headlines, line(...sequels), next);
}

function toneOf(step) {
  const [start, end] = eventsOf(step, "rode").at(-1) ?? [];
  const [isRight] = eventsOf(step, "asked")[0] ?? [];
  if (eventsOf(step, "stayed")[0]?.[0] === "blocked") return "";
  if (start) return end > start ? "good" : "bad";
  if (step.turns > 1 || eventsOf(step, "forfeited").length || isRight === false) return "bad";
  return isRight ? "good" : "";
}

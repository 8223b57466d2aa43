// The end of a game: the winner, how a game alone compares, and what the quiz taught.
import { cardOf } from "./chance.js";
import { byId, data, element, fill, openDialog, pictureOf, say } from "./data.js";
import { throwConfetti } from "./motion.js";
import { verdict } from "./news.js";
import { nameOf } from "./players.js";

export function showEnding(game, { players, computers, seed }) {
  byId("winner").replaceChildren(...verdict(game));
  byId("cup").toggleAttribute("hidden", game.winner === null);
  byId("comparison").replaceChildren(...(players === 1 ? comparison(game.turns) : []));
  const asked = game.answers.map((answer, number) => ({ ...answer, number }));
  const reviews = game.pieces.flatMap((_, seat) => {
    const own = asked.filter((answer) => answer.seat === seat);
    const missed = computers.includes(seat) ? [] : own.filter(({ isRight }) => !isRight);
    const cards = missed.map(({ cell, number }) => cardOf(seed, cell, game.answers.slice(0, number)));
    return asked.length && !data.hasOnlyPrompts ? [review(seat, own, new Set(cards))] : [];
  });
  byId("review").replaceChildren(...reviews);
  openDialog("cheer");
  if (game.winner !== null) throwConfetti();
}

/** `data.outpaced` has, for 1 to 9 games in 10, the most turns that are faster than so many. */
function comparison(turns) {
  const tenths = data.outpaced?.filter((most) => turns <= most).length;
  return [...say("turns", { turns }), " ", element("b", "", data.comparisons[tenths] ?? "")];
}

function review(seat, answers, missedCards) {
  const right = answers.filter(({ isRight }) => isRight).length;
  const score = element("h3", "", ...say("score", { name: nameOf(seat), right, asked: answers.length }));
  const cards = [...missedCards].filter(Boolean).map(({ question, picture, answer }) => {
    return element("li", "", ...pictureOf(picture, question), fill(element("span", ""), question), fill(element("b", ""), answer));
  });
  const section = element("section", "", score, element("ul", "", ...cards));
  section.style.setProperty("--seat", data.colours[seat]);
  return section;
}

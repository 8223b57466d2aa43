// A choice that waits. Its options take the Roll button's place, and are marked on the board too.
import { dieFor, optionFor } from "./chance.js";
import { byId, data, element, say } from "./data.js";
import { faceText } from "./die.js";
import { eventsOf, targetOf } from "./game.js";
import { destination } from "./news.js";
import { markAim } from "./pieces.js";
import { nameOf } from "./players.js";

/** Each of the `ways` has its `words`, what `choose`s it, whether it `isBest`, and perhaps a `cell`. */
function offerWays(prompt, seat, ways) {
  const aims = ways.map(({ cell }, index) => cell && ways.findIndex((way) => way.cell === cell) === index && markAim(cell));
  const buttons = ways.map(({ words, choose }, index) => {
    const button = Object.assign(element("button", "", ...words), { onclick: choose });
    button.dataset.option = index + 1;
    if (aims[index]) aims[index].onclick = (event) => (event.stopPropagation(), choose());
    return button;
  });
  byId("hint").onclick = () => {
    const best = ways.findIndex(({ isBest }) => isBest);
    for (const part of [buttons[best], aims[best]]) part?.classList?.add("hinted");
    buttons[best].focus();
  };
  byId("choose").replaceChildren(...say(prompt, { name: nameOf(seat) }));
  byId("ways").replaceChildren(...buttons);
  byId("roll").hidden = true;
  byId("options").hidden = false;
  if (document.hasFocus() && document.activeElement.localName !== "input") buttons[0].focus();
}

export function offerDice(seat, state, onChosen) {
  const ways = data.dice.map(({ name }, die) => ({ words: [element("b", "", name)], choose: () => onChosen(die), isBest: die === dieFor("best", state) }));
  offerWays("choose_die", seat, ways);
}

export function offerMoves({ seat, face, options }, onChosen) {
  const total = String(face).split("+").reduce((sum, die) => sum + Number(die), 0);
  const declined = options.filter(({ steps }) => eventsOf(steps[0], "declined").length).map(({ steps }) => targetOf(steps[0]));
  const ways = options.map((option) => {
    const [step] = option.steps;
    const [cells] = eventsOf(step, "picked")[0] ?? [total];
    // To climb or not is told apart by the two ends of the ladder.
    const cell = declined.includes(targetOf(step)) ? data.cells[step.to] : targetOf(step);
    const words = [element("b", "", faceText(cells)), " ", element("small", "", ...destination(step).at(-1))];
    return { words, cell, choose: () => onChosen(option), isBest: option === optionFor("best", options) };
  });
  offerWays("choose", seat, ways);
}

export function withdrawOptions() {
  const hadFocus = byId("options").contains(document.activeElement);
  for (const aim of document.querySelectorAll(".aim")) aim.remove();
  byId("ways").replaceChildren();
  byId("options").hidden = true;
  byId("roll").hidden = false;
  if (hadFocus) byId("roll").focus();
}

export function listenToOptions() {
  byId("ways").onkeydown = ({ key, target }) => {
    const isOnward = (key === "ArrowRight") === (document.dir === "ltr");
    if (["ArrowLeft", "ArrowRight"].includes(key)) target[isOnward ? "nextElementSibling" : "previousElementSibling"]?.focus();
  };
}

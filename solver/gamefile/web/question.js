// The question card. The player taps a choice, or the players say whether the answer was right.
import { byId, data, element, fill, nameOf, say } from "./data.js";
import { destination } from "./news.js";

function offer(...ids) {
  for (const id of ["reveal", "right", "wrong", "go-on"]) byId(id).hidden = !ids.includes(id);
}

/** Shows a `card`, or null if there is no deck. `onAnswer` is told as soon as there is an answer. */
export function ask({ seat, from, moves }, card, onAnswer) {
  const cell = moves[0].walk.at(-1);
  byId("asked").replaceChildren(...say("question", { name: nameOf(seat) }));
  fill(byId("question"), card?.question ?? data.labels[cell] ?? data.words.no_deck);
  byId("if-right").replaceChildren(...destination(from, moves[0]));
  byId("if-wrong").replaceChildren(...destination(from, moves[1]));
  byId("answer").className = byId("answer").textContent = "";
  byId("choices").replaceChildren();

  if (card?.choices.length) offerChoices(card.choices, onAnswer);
  else if (card?.answer) offer("reveal");
  else offer("right", "wrong");
  byId("reveal").onclick = () => {
    fill(byId("answer"), card.answer);
    offer("right", "wrong");
    byId("right").focus();
  };
  for (const id of ["right", "wrong"]) {
    byId(id).onclick = () => {
      onAnswer(id === "right");
      byId("card").close();
    };
  }
  byId("go-on").onclick = () => byId("card").close();
  if (!byId("card").open) byId("card").showModal();
}

function offerChoices(choices, onAnswer) {
  const buttons = choices.map(({ text }) => fill(element("button", ""), text));
  choices.forEach(({ isRight }, chosen) => {
    buttons[chosen].onclick = () => {
      onAnswer(isRight);
      buttons.forEach((button, index) => {
        button.disabled = true;
        if (choices[index].isRight) button.className = "good";
        else if (index === chosen) button.className = "bad";
      });
      fill(byId("answer"), data.words[isRight ? "right" : "wrong"]).className = isRight ? "good" : "bad";
      offer("go-on");
      byId("go-on").focus();
    };
  });
  byId("choices").append(...buttons);
  offer();
}

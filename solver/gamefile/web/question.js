// The question card. The player taps a choice, or the players say whether the answer was right.
// No button appears where another was just tapped, so a double tap answers nothing.
import { byId, data, element, fill, openDialog, pictureOf, say } from "./data.js";
import { targetOf } from "./game.js";
import { destination } from "./news.js";
import { nameOf } from "./players.js";

function offer(...ids) {
  for (const id of ["reveal", "right", "wrong", "go-on"]) byId(id).hidden = !ids.includes(id);
}

/** Shows a `card`, or null if there is no deck. `onAnswer` is told as soon as there is an answer. */
export function ask({ seat, steps }, card, onAnswer) {
  byId("asked").replaceChildren(...say("question", { name: nameOf(seat) }));
  const cell = targetOf(steps[0]);
  const { question, picture } = card ?? { question: data.labels[cell] ?? data.words.no_deck, picture: data.pictures[cell] };
  fill(byId("question"), question);
  byId("card-picture").replaceChildren(...pictureOf(picture, question));
  ["if-right", "if-wrong"].forEach((id, index) => {
    byId(id).replaceChildren(...destination(steps[index]).flatMap((nodes) => [...nodes, " "]));
  });
  // The answer's room is kept from the outset, so that nothing moves when it is shown.
  const coming = card?.choices.length ? data.words.wrong : (card?.answer ?? "");
  byId("answer").className = "";
  fill(byId("answer"), coming).replaceChildren();
  byId("answer").dataset.text = coming;
  byId("choices").replaceChildren(...(card?.choices ?? []).map((text) => fill(element("button", ""), text)));
  byId("card").classList.toggle("watched", !onAnswer);

  if (!onAnswer || card?.choices.length) offer();
  else if (card?.answer) offer("reveal");
  else offer("right", data.hasOnlyPrompts || "wrong");
  byId("stakes").hidden = data.hasOnlyPrompts;
  [...byId("choices").children].forEach((button, chosen) => {
    button.disabled = !onAnswer;
    button.onclick = () => {
      onAnswer(chosen === card.right);
      showVerdict(card, chosen === card.right, chosen);
      offer("go-on");
      byId("go-on").focus();
    };
  });
  byId("reveal").onclick = () => {
    fill(byId("answer"), card.answer);
    offer("right", "wrong");
    byId("right").focus({ preventScroll: true });
  };
  for (const id of ["right", "wrong"]) {
    byId(id).onclick = () => {
      onAnswer(id === "right");
      byId("card").close();
    };
  }
  byId("go-on").onclick = () => byId("card").close();
  openDialog("card");
}

/** Marks the right choice and the `chosen` one; or, with no choices, shows the answer. */
export function showVerdict(card, isRight, chosen) {
  [...byId("choices").children].forEach((button, index) => {
    button.disabled = true;
    if (index === card.right) button.classList.add("good");
    else if (index === chosen) button.classList.add("bad");
  });
  const answer = card && !card.choices.length ? card.answer : "";
  fill(byId("answer"), `${data.words[isRight ? "right" : "wrong"]}${answer && `: ${answer}`}`).classList.add(isRight ? "good" : "bad");
}

// The dice on the Roll button: pips if all the faces allow, and else numbers. A face that the rules
// need each die of is a text, such as "3+6".
import { byId, data, element } from "./data.js";
import { animate } from "./motion.js";

// For each face, the places of its pips on a grid of three by three.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const diceOf = (face) => String(face).split("+");
const hasPips = data.dice.flatMap(({ faces }) => faces).flatMap(diceOf).every((number) => number in PIPS);

export const faceText = (face) => diceOf(face).join(" + ").replace("-", "−");

function die(number) {
  if (!hasPips) {
    const shown = element("span", "die", element("b", "", faceText(number)));
    shown.style.setProperty("--letters", number.length);
    return shown;
  }
  const pips = PIPS[number].map((place) => {
    const pip = element("i", "");
    pip.style.gridArea = `${Math.floor(place / 3) + 1} / ${(place % 3) + 1}`;
    return pip;
  });
  return element("span", "die", ...pips);
}

export function showFace(face) {
  byId("die").replaceChildren(...diceOf(face).map(die));
  byId("die").style.setProperty("--dice", diceOf(face).length);
}

export async function tumble(face, { faces }) {
  const anyFace = () => faces[Math.floor(Math.random() * faces.length)];
  const flicker = setInterval(() => showFace(anyFace()), 80);
  const transform = ["none", "translateY(-25%) rotate(200deg) scale(1.2)", "rotate(360deg)"];
  await animate(byId("die"), { transform }, { duration: 520, easing: "ease-out" });
  clearInterval(flicker);
  showFace(face);
}

// The die on the Roll button. It has pips if all its faces can, and else numbers.
import { byId, data, element } from "./data.js";
import { animate } from "./motion.js";

// For each face, the places of its pips on a grid of three by three.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const hasPips = data.faces.every((face) => face in PIPS);

export const faceText = (face) => data.faceTexts[data.faces.indexOf(face)];

export function showFace(face) {
  const die = byId("die");
  if (!hasPips) {
    die.style.setProperty("--letters", faceText(face).length);
    return die.replaceChildren(element("b", "", faceText(face)));
  }
  die.replaceChildren();
  for (const place of PIPS[face]) {
    const pip = die.appendChild(element("i", ""));
    pip.style.gridArea = `${Math.floor(place / 3) + 1} / ${(place % 3) + 1}`;
  }
}

export async function tumble(face) {
  const anyFace = () => data.faces[Math.floor(Math.random() * data.faces.length)];
  const flicker = setInterval(() => showFace(anyFace()), 80);
  const transform = ["none", "translateY(-25%) rotate(200deg) scale(1.2)", "rotate(360deg)"];
  await animate(byId("die"), { transform }, { duration: 520, easing: "ease-out" });
  clearInterval(flicker);
  showFace(face);
}

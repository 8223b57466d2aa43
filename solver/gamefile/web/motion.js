// All the script's animation goes through here, so that reduced motion turns all of it off.
import { byId, data, element } from "./data.js";

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Resolves when the animation is over or cancelled. */
export async function animate(target, frames, timing) {
  if (!reducedMotion.matches) await target.animate(frames, timing).finished.catch(() => {});
}

export const pause = (duration) => animate(document.body, [], duration);

/** A wait that is no animation, and so holds under reduced motion too. */
export const wait = (duration) => new Promise((done) => setTimeout(done, duration));

export function throwConfetti() {
  const colours = [...data.colours.slice(0, 5), "#ffc83d", "#ff8fb8"];
  for (let count = 0; count < 90; count++) {
    const scrap = byId("confetti").appendChild(element("i", ""));
    scrap.style.left = `${100 * Math.random()}%`;
    scrap.style.background = colours[count % colours.length];
    const drift = 30 * Math.random() - 15;
    const transform = `translate(${drift}vw, 115vh) rotate(${drift * 70}deg)`;
    const timing = { duration: 2200 + 1800 * Math.random(), delay: 1800 * Math.random() };
    animate(scrap, { transform: ["none", transform] }, timing).then(() => scrap.remove());
  }
}

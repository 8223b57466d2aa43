// What dropping on each cell would do to the mean, in colours and in words.

const SHORTER = "#1f8fe0";
const LONGER = "#f07818";
const ENDLESS = "#5c2a6e";
const INVALID = "#b9b9b9";

const number = (value) => (Math.abs(value) < 1e6 ? value.toFixed(2) : value.toExponential(2));

export class Tint {
  /** `encoded` has the mean for each cell, as base 64 doubles. `now` is null if it is infinite. */
  constructor(encoded, now) {
    this.means = new Float64Array(Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0)).buffer);
    this.now = now;
    const known = [...this.means].filter(Number.isFinite);
    this.base = now ?? Math.max(...known) + 1;
    this.widest = Math.max(...known.map((mean) => Math.abs(Math.log(mean / this.base))), 1e-9);
  }

  colour(cell) {
    const mean = this.means[cell];
    if (!Number.isFinite(mean)) return mean === Infinity ? ENDLESS : INVALID;
    const strength = Math.round(85 * Math.sqrt(Math.abs(Math.log(mean / this.base)) / this.widest));
    return `color-mix(in srgb, ${mean < this.base ? SHORTER : LONGER} ${strength}%, white)`;
  }

  words(cell) {
    const mean = this.means[cell];
    if (!Number.isFinite(mean)) return mean === Infinity ? "may never finish" : "not allowed";
    const change = this.now === null ? "" : ` (${mean < this.now ? "−" : "+"}${number(Math.abs(mean - this.now))})`;
    return `${number(mean)} turns${change}`;
  }

  static legend() {
    const meanings = [[SHORTER, "shorter"], [LONGER, "longer"], [ENDLESS, "endless"], [INVALID, "not allowed"]];
    return meanings.map(([colour, textContent]) =>
      Object.assign(document.createElement("span"), { className: "swatch", style: `--colour: ${colour}`, textContent }),
    );
  }
}

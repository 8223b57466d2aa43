// A drop's figures are known ahead: the mean from the drag's preview, and all four if the pointer has
// rested on its target. They stand in the headline until the server's own come.

import { element } from "./dom.js";

const MOST_WITH_DECIMALS = 999.99; // Larger figures are written in other ways, by headline.py.

/** `figures` has the words for each card, from the first. With none, Streamlit's own show again. */
export function forecast(figures = []) {
  document.querySelectorAll('[data-testid="stMetricValue"]').forEach((card, place) => {
    card.querySelector(".forecast")?.remove();
    if (figures[place]) card.prepend(element("span", { className: "forecast" }, figures[place]));
  });
}

export const meanAlone = (mean) => (mean < MOST_WITH_DECIMALS ? [mean.toFixed(2)] : []);

// A drag's preview already holds the new mean. It stands in the headline until the server's comes.

const MOST_WITH_DECIMALS = 999.99; // Larger figures are written in other ways, by headline.py.

/** With no mean, the server's own figure shows again. */
export function forecast(mean) {
  document.querySelector(".forecast")?.remove();
  if (!(mean < MOST_WITH_DECIMALS)) return;
  const figure = Object.assign(document.createElement("span"), { className: "forecast", textContent: mean.toFixed(2) });
  document.querySelector('[data-testid="stMetricValue"]')?.prepend(figure);
}

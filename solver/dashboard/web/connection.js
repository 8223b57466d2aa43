// Keeps the latest request in front of the server. The server holds no state, so a request can be
// sent any number of times, and to a server that has just started.

const TICK_MS = 1000;
const PATIENCE_MS = 2500;
const HEALTH_EVERY_TICKS = 2;
const HEALTH_TIMEOUT_MS = 6000;

export class Connection {
  serial = 0;
  #request = null;
  #unheardSince = null;
  #isHealthy = true;
  #ticks = 0;

  /** `transmit` sends one value. `report` is told whether the server is out of reach. */
  constructor(transmit, report, signal) {
    Object.assign(this, { transmit, report });
    const timer = setInterval(() => this.#tick(), TICK_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  ask(request) {
    this.#request = { ...request, serial: ++this.serial };
    this.#send();
  }

  /** The server has begun on this request. Any sign of it shows that the way is open. */
  heard(serial) {
    if (serial === this.serial) this.#unheardSince = null;
    else if (this.#request && !serial) this.#send(); // It has started afresh, without our request.
    else this.#unheardSince &&= performance.now();
    this.#update();
  }

  get #isOverdue() {
    return this.#unheardSince !== null && performance.now() - this.#unheardSince > PATIENCE_MS;
  }

  #send() {
    if (!this.#request) return;
    this.#unheardSince ??= performance.now();
    this.transmit({ ...this.#request, sent: performance.now() });
  }

  #tick() {
    if (this.#isOverdue) this.#send();
    if (++this.#ticks % HEALTH_EVERY_TICKS === 0) this.#checkHealth();
    this.#update();
  }

  async #checkHealth() {
    const options = { cache: "no-store", signal: AbortSignal.timeout(HEALTH_TIMEOUT_MS) };
    const isHealthy = await fetch("_stcore/health", options).then(({ ok }) => ok, () => false);
    if (isHealthy && !this.#isHealthy) this.#send(); // Its answer may have been cut short.
    this.#isHealthy = isHealthy;
    this.#update();
  }

  #update() {
    this.report(!this.#isHealthy || this.#isOverdue);
  }
}

// Keeps the latest request in front of the server. The server holds no state, so a request can be
// sent again, and to a server that has just started. But an open socket loses nothing: so that is
// done only once the socket has been opened anew, however long an upload takes.

const TICK_MS = 500;
const HEALTH_EVERY_TICKS = 4;
const HEALTH_TIMEOUT_MS = 15_000;

// This relies on Streamlit's markup.
const SOCKET_STATE = "data-test-connection-state";
const streamlitApp = () => document.querySelector(`[${SOCKET_STATE}]`);

export class Connection {
  serial = 0;
  isOffline = false;
  #request = null;
  #isHeard = true;
  #isHealthy = true;
  #isOpen = true;
  #ticks = 0;

  /** `transmit` sends one value. `onChange` is called when `isOffline` changes. */
  constructor(transmit, onChange, signal) {
    Object.assign(this, { transmit, onChange });
    const timer = setInterval(() => this.#tick(), TICK_MS);
    const observer = new MutationObserver(() => this.#watchSocket());
    observer.observe(streamlitApp(), { attributeFilter: [SOCKET_STATE] });
    signal.addEventListener("abort", () => {
      clearInterval(timer);
      observer.disconnect();
    });
  }

  ask(request) {
    this.#request = { ...request, serial: ++this.serial };
    this.#send();
  }

  /** The server has begun on the request with this serial. With 0, it has started without ours. */
  heard(serial) {
    if (serial === this.serial) this.#isHeard = true;
    else if (!serial && this.#isHeard) this.#send();
  }

  #send() {
    if (!this.#request || !this.#isOpen) return;
    this.#isHeard = false;
    this.transmit({ ...this.#request, sent: performance.now() }); // An equal value would not be sent.
  }

  #watchSocket() {
    const wasOpen = this.#isOpen;
    this.#isOpen = streamlitApp().getAttribute(SOCKET_STATE) === "CONNECTED";
    if (this.#isOpen && !wasOpen) {
      this.#isHealthy = true;
      this.#send();
    }
  }

  /** A socket that closes for a moment is not worth a notice, so that waits for the next tick. */
  #tick() {
    if (++this.#ticks % HEALTH_EVERY_TICKS === 0) this.#checkHealth();
    const isOffline = !this.#isOpen || !this.#isHealthy;
    if (isOffline === this.isOffline) return;
    this.isOffline = isOffline;
    this.onChange();
  }

  /** A lost network can leave the socket looking open. A slow answer behind an upload is no sign of that. */
  async #checkHealth() {
    const options = { cache: "no-store", signal: AbortSignal.timeout(HEALTH_TIMEOUT_MS) };
    const isUploading = this.#request?.actions.some(({ edit }) => edit[1]?.data);
    const isOnlySlow = ({ name }) => name !== "TypeError" && isUploading;
    this.#isHealthy = await fetch("_stcore/health", options).then(({ ok }) => ok, isOnlySlow);
  }
}

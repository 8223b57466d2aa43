// The Play tab: the game file's own page, in a frame. Its record is kept in the option `play`.

import { withPictures } from "./album.js";

export class Play {
  constructor(designer, signal) {
    this.designer = designer;
    addEventListener("message", (event) => this.#hear(event), { signal });
    document.addEventListener("click", ({ target }) => target.closest("#fill-screen") && this.#fillScreen(), { signal });
  }

  get #box() {
    return document.getElementById("player");
  }

  /** `player` is null on the other tabs. It has a `page` if the design has changed. */
  show(player) {
    const { options, store, notice } = this.designer;
    this.#box.hidden = !player || Boolean(player.refusal);
    if (player?.refusal) notice.show({ lines: [player.refusal], refused: true });
    if (!player?.page) return;
    const frame = this.#box.querySelector("iframe");
    options.player = store.now.id;
    this.game = store.now.game;
    frame.onload = () => {
      const record = options.play?.game === this.game ? options.play.record : null;
      frame.contentWindow.postMessage({ isDesigner: true, record }, "*");
    };
    frame.srcdoc = withPictures(player.page);
  }

  /** Only the player's box is seen when it fills the screen, so that has a copy of the chances. */
  copyChances() {
    const chances = document.querySelector(".st-key-side #chances")?.cloneNode(true);
    chances?.removeAttribute("id");
    this.#box?.querySelector("aside").replaceChildren(chances ?? "");
  }

  /** Whether going to this version would end a game that is under way. */
  isEndedBy(version) {
    const { options, store } = this.designer;
    return Boolean(version && options.play?.isUnderWay) && options.play.game === store.now.game && version.game !== store.now.game;
  }

  /** Asks, and makes the edit again if the user agrees. */
  askToEnd(edit, origin) {
    const run = () => {
      delete this.designer.options.play;
      delete this.designer.options.player;
      this.designer.act(edit, origin);
    };
    const remedies = [{ label: "End the game", run }];
    this.designer.notice.show({ lines: ["A game is under way on the Play tab, and this change would end it."], remedies, asks: true }, origin);
  }

  #hear({ source, data }) {
    if (!source || source !== this.#box?.querySelector("iframe").contentWindow) return;
    this.designer.choose({ play: { game: this.game, ...data } });
  }

  async #fillScreen() {
    await this.#box.requestFullscreen?.();
    this.#box.querySelector("iframe").focus();
  }
}

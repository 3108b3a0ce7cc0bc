// A room's released answers, kept up to date, so that what is withdrawn leaves the screen.

import { follow } from "../shared/follow.js";
import { call } from "./api.js";

export class Released {
  #address;
  #draw;
  #latest = 0;
  /** @type {(() => void) | undefined} */
  #stop;

  /**
   * @param {string} api the room's address
   * @param {(questions: ReviewQuestion[] | null) => void} draw given null once they are not ours to read
   */
  constructor(api, draw) {
    this.#address = `${api}/cards`;
    this.#draw = draw;
  }

  follow() {
    this.#stop ??= follow(this.#address, (json, ok) => this.#draw(ok ? JSON.parse(json).questions : null));
  }

  stop() {
    this.#stop?.();
    this.#stop = undefined;
  }

  /** Fetches and draws them now. */
  async refresh() {
    this.overtake();
    const turn = this.#latest;
    const { questions } = await call("GET", this.#address);
    if (turn === this.#latest) this.#draw(questions);
  }

  /** The page has made a change itself, so any reply that is on its way is out of date. */
  overtake() {
    this.#latest++;
    if (!this.#stop) return;
    this.stop();
    this.follow();
  }
}

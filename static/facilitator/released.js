// A room's released answers, kept up to date, so that what is withdrawn leaves the screen.

import { call, Refused } from "./api.js";

const ASK_EVERY_MS = 2000;

export class Released {
  #api;
  #draw;
  /** @type {string | undefined} */
  #tag;
  #latest = 0;
  #timer = 0;
  #asking = false;
  // Browsers slow the timers of a tab that is out of sight.
  #checkIfInSight = () => document.hidden || this.#check();

  /**
   * @param {string} api the room's address
   * @param {(questions: ReviewQuestion[] | null) => void} draw given null once they are not ours to read
   * @param {string} [tag] of what the page already shows
   */
  constructor(api, draw, tag) {
    this.#api = api;
    this.#draw = draw;
    this.#tag = tag;
  }

  follow() {
    this.#timer ||= setInterval(() => this.#asking || this.#check(), ASK_EVERY_MS);
    document.addEventListener("visibilitychange", this.#checkIfInSight);
  }

  /** @returns {boolean} whether it was following until now */
  stop() {
    const wasFollowing = Boolean(this.#timer);
    clearInterval(this.#timer);
    this.#timer = 0;
    document.removeEventListener("visibilitychange", this.#checkIfInSight);
    return wasFollowing;
  }

  /** Fetches and draws them now. */
  refresh() {
    this.#tag = undefined;
    return this.#fetch();
  }

  /** The page has changed a card itself, so a reply that is on its way is out of date. */
  overtake() {
    this.#latest++;
  }

  async #fetch() {
    const turn = ++this.#latest;
    const since = this.#tag === undefined ? "" : `?since=${this.#tag}`;
    const { tag, questions } = await call("GET", `${this.#api}/cards${since}`);
    if (turn !== this.#latest) return;
    this.#tag = tag;
    if (questions) this.#draw(questions);
  }

  async #check() {
    this.#asking = true;
    try {
      await this.#fetch();
    } catch (problem) {
      if (!(problem instanceof Refused)) throw problem;
      if (!["not_found", "not_signed_in"].includes(problem.error)) return;
      this.#tag = undefined;
      this.#draw(null);
    } finally {
      this.#asking = false;
    }
  }
}

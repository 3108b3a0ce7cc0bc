// What this person has written in this room. It lives in their browser and is saved at every keystroke.

import { isQuestion, kindOf } from "../../shared/steps.js";
import { randomHex, recall, remember } from "../../shared/storage.js";
import { after, holds, isBlank } from "./answer.js";

/** @typedef {import("./answer.js").Answer} Answer */

export class Notebook {
  #code;

  /** @param {string} code */
  constructor(code) {
    this.#code = code;
  }

  /** @returns {Welcome | null} */
  get welcome() {
    return recall(`${this.#code}:welcome`);
  }

  set welcome(welcome) {
    remember(`${this.#code}:welcome`, welcome);
  }

  /** @returns {Step[]} steps added live, kept so that their drafts also show without a connection */
  get added() {
    return recall(`${this.#code}:added`) ?? [];
  }

  set added(steps) {
    if (steps.length) remember(`${this.#code}:added`, steps);
  }

  get steps() {
    return [...(this.welcome?.steps ?? []), ...this.added];
  }

  /** Everything that has been written or chosen. `onlyHere` if the facilitator may not have these words. */
  get written() {
    return this.steps.flatMap((asked, step) => {
      const answer = kindOf(asked).answer && this.answer(step);
      if (!answer || (isBlank(answer.draft) && !answer.stored?.content)) return [];
      const onlyHere = !isQuestion(asked) || answer.wish === "withdraw" || !holds(answer, answer.draft);
      return [{ step, asked: asked.text ?? "", text: answer.draft.text, onlyHere }];
    });
  }

  clearWritten() {
    for (const { step } of this.written) this.apply(step, { is: "clear" });
  }

  /**
   * Who reads what is said in full on the first question that this phone shows, and in a line after that.
   * @param {number} step
   */
  explainsPrivacyAt(step) {
    if (recall(`${this.#code}:explained`) === null) remember(`${this.#code}:explained`, step);
    return recall(`${this.#code}:explained`) === step;
  }

  /** @returns {{id?: string, name?: string, status: string} | null} the latest request to be checked on */
  get checkIn() {
    return recall(`${this.#code}:check-in`);
  }

  set checkIn(request) {
    remember(`${this.#code}:check-in`, request);
  }

  /** Lets the server count a reloaded phone once. It never goes with an answer. */
  get seat() {
    if (!recall(`${this.#code}:seat`)) remember(`${this.#code}:seat`, randomHex());
    return recall(`${this.#code}:seat`);
  }

  /**
   * @param {number} step
   * @returns {Answer}
   */
  answer(step) {
    return upgraded(recall(`${this.#code}:${step}`) ?? { draft: {} });
  }

  /**
   * @param {number} step
   * @param {import("./answer.js").Happening} event
   */
  apply(step, event) {
    remember(`${this.#code}:${step}`, { ...after(this.answer(step), event), format: 2 });
  }
}

/**
 * What phones saved in the first format, which had no number.
 * @param {any} saved
 * @returns {Answer}
 */
function upgraded(saved) {
  if (saved.format) return saved;
  const { draft, queued, sent, receipt, refused, setAside } = saved;
  return {
    draft,
    receipt,
    refused,
    aside: setAside,
    wish: queued?.do === "withdraw" ? "withdraw" : queued?.content,
    stored: sent && { content: sent },
    unsure: Boolean(receipt && (queued || !sent)),
    groupMaySee: Boolean(receipt) && [sent, queued?.content].some((content) => content?.share === "group"),
  };
}

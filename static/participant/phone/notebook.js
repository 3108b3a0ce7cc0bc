// What this person has written in this room. It lives in their browser and is saved at every keystroke.

import { isQuestion } from "../../shared/steps.js";
import { recall, remember } from "../../shared/storage.js";

/**
 * @typedef {{text?: string, choice?: number, share?: string, keep?: string[]}} Content
 * @typedef {{do: "preview" | "send" | "withdraw", content?: Content}} Errand
 * @typedef {object} Entry
 * @property {Content} draft what is in the box
 * @property {Errand} [queued] what was asked for, until the server confirms or refuses it
 * @property {{text: string, names: string[]}} [preview] the draft as it would be stored, if that differs
 * @property {Content} [sent] what the server has confirmed
 * @property {string} [receipt]
 * @property {string} [refused] the server's error word
 * @property {"passed" | "kept" | "withdrawn"} [setAside]
 */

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

  /** Everything that has been written or chosen. What `stays` was never meant to leave the phone. */
  get written() {
    return [...(this.welcome?.steps ?? []), ...this.added].flatMap((asked, step) => {
      const { draft, receipt } = this.entry(step);
      const stays = !isQuestion(asked) || draft.share === "phone";
      return isBlank(draft) && !receipt ? [] : [{ step, asked: asked.text ?? "", text: draft.text, stays }];
    });
  }

  clearWritten() {
    for (const { step } of this.written) {
      // A withdrawal that has not got through yet must still do so.
      const { queued, receipt } = this.entry(step);
      const pending = queued?.do === "withdraw" && { draft: {}, receipt, queued: { do: "withdraw" } };
      remember(`${this.#code}:${step}`, pending || null);
    }
  }

  /** Lets the server count a reloaded phone once. It never goes with an answer. */
  get seat() {
    if (!recall(`${this.#code}:seat`)) remember(`${this.#code}:seat`, randomHex());
    return recall(`${this.#code}:seat`);
  }

  /**
   * @param {number} step
   * @returns {Entry}
   */
  entry(step) {
    return recall(`${this.#code}:${step}`) ?? { draft: {} };
  }

  /**
   * @param {number} step
   * @param {Partial<Entry>} changes
   */
  update(step, changes) {
    remember(`${this.#code}:${step}`, { ...this.entry(step), ...changes });
  }
}

/** @param {Content} content */
export function isBlank({ text, choice }) {
  return !text?.trim() && choice === undefined;
}

/**
 * @param {object | undefined} one
 * @param {object | undefined} other
 */
export function same(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}

/** 32 hex digits. Plain http has no randomUUID. */
export function randomHex() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

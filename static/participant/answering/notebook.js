// What this person has written in this room. It lives in their browser and is saved at every keystroke.

import { isQuestion, kindOf } from "../../shared/steps.js";
import { keysUnder, randomHex, recall, remember } from "../../shared/storage.js";
import { after, holds, isBlank } from "./answer.js";
import { followScores, placeOfChange } from "./pairing.js";

/** @typedef {import("./answer.js").Answer} Answer */

export class Notebook {
  /** @type {Map<string, Notebook> | undefined} */
  #others;

  /** @param {string} code */
  constructor(code) {
    this.code = code;
  }

  /** @returns {Map<string, Notebook>} every notebook in this browser, by its room's id */
  static byRoom() {
    const all = keysUnder("").flatMap((key) => (key.endsWith(":welcome") ? new Notebook(key.split(":")[0]) : []));
    return new Map(all.map((notebook) => [notebook.welcome?.id ?? "", notebook]));
  }

  /** The notebooks of later rooms whose scales are compared with scores in this one. */
  get later() {
    const id = this.welcome?.id;
    const looksBack = (/** @type {Notebook} */ { welcome }) =>
      welcome?.id !== id && Object.values(welcome?.earlier ?? {}).some((all) => all.some(({ room }) => room === id));
    return [...Notebook.byRoom().values()].filter(looksBack);
  }

  /** @param {number} step */
  askedBefore(step) {
    return this.welcome?.earlier?.[step] ?? [];
  }

  /**
   * Returns this person's answer to one asking of a scale, in this room or another.
   * @param {Asking} asking
   */
  at({ room, step }) {
    this.#others ??= Notebook.byRoom();
    return this.#others.get(room)?.answer(step);
  }

  /** @returns {Welcome | null} */
  get welcome() {
    return recall(`${this.code}:welcome`);
  }

  set welcome(welcome) {
    remember(`${this.code}:welcome`, welcome);
    this.#others = undefined;
  }

  /** @returns {Step[]} steps added live, kept so that their drafts also show without a connection */
  get added() {
    return recall(`${this.code}:added`) ?? [];
  }

  set added(steps) {
    if (steps.length) remember(`${this.code}:added`, steps);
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
    // First withdraw the changes that rest on a withdrawn score. Once it is cleared, nothing records that they should go.
    for (const notebook of [this, ...this.later]) {
      for (const step of Object.keys(notebook.welcome?.earlier ?? {})) followScores(notebook, Number(step));
    }
    for (const { step } of this.written) {
      this.apply(step, { is: "clear" });
      if (this.steps[step].kind === "scale") this.apply(placeOfChange(step), { is: "clear" });
    }
  }

  /**
   * Whether this step's card explains in full who reads answers. Only the first that the phone shows does.
   * @param {number} step
   */
  explainsPrivacyAt(step) {
    if (recall(`${this.code}:explained`) === null) remember(`${this.code}:explained`, step);
    return recall(`${this.code}:explained`) === step;
  }

  /** @returns {{id?: string, name?: string, status: string} | null} the latest request to be checked on */
  get checkIn() {
    return recall(`${this.code}:check-in`);
  }

  set checkIn(request) {
    remember(`${this.code}:check-in`, request);
  }

  /** A random id by which the server counts a reloaded phone once. It is never sent with an answer. */
  get seat() {
    if (!recall(`${this.code}:seat`)) remember(`${this.code}:seat`, randomHex());
    return recall(`${this.code}:seat`);
  }

  /**
   * @param {number | string} place a step, or the place of its change
   * @returns {Answer}
   */
  answer(place) {
    return upgraded(recall(`${this.code}:${place}`) ?? { draft: {} });
  }

  /**
   * @param {number | string} place
   * @param {import("./answer.js").Happening} event
   */
  apply(place, event) {
    remember(`${this.code}:${place}`, { ...after(this.answer(place), event), format: 2 });
  }
}

/**
 * Converts an answer saved in the first format, which had no `format` field.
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

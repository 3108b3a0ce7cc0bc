// What this person has written in this room. It lives in their browser and is saved at every keystroke.

import { isQuestion, kindOf } from "../../shared/steps.js";
import { keysUnder, randomHex, recall, remember } from "../../shared/storage.js";
import { after, holds, isBlank } from "./answer.js";
import { followScores, placeOfChange } from "./pairing.js";

/** @typedef {import("./answer.js").Answer} Answer */

export class Notebook {
  /** @type {Map<string, Notebook> | undefined} */
  #others;
  /** @type {Map<number, Asking[]>} kept, since screens ask ten times a second */
  #sharingABaseline = new Map();

  /** @param {string} code */
  constructor(code) {
    this.code = code;
  }

  /** @returns {Map<string, Notebook>} every notebook in this browser, by its room's id */
  static byRoom() {
    const all = keysUnder("").flatMap((key) => (key.endsWith(":welcome") ? new Notebook(key.split(":")[0]) : []));
    return new Map(all.map((notebook) => [notebook.welcome?.id ?? "", notebook]));
  }

  /** The notebooks of later rooms whose changes may rest on a score in this one. */
  get later() {
    const id = this.welcome?.id;
    const looksBack = (/** @type {Notebook} */ other) =>
      other.welcome?.id !== id &&
      other.scales.some((step) =>
        [other.baselineOf(step), other.answer(placeOfChange(step)).draft.source].some((asking) => asking?.room === id),
      );
    return [...Notebook.byRoom().values()].filter(looksBack);
  }

  /** The numbers of the steps that are scales. */
  get scales() {
    return this.steps.flatMap(({ kind }, step) => (kind === "scale" ? step : []));
  }

  /**
   * Returns the asking from which a scale's change is measured. A room from before baselines may list several.
   * @param {number} step
   */
  baselineOf(step) {
    const earlier = this.welcome?.earlier?.[step];
    return earlier?.length === 1 ? earlier[0] : undefined;
  }

  /**
   * Returns the earlier askings on this phone that have the same baseline as this step.
   * @param {number} step
   * @returns {Asking[]}
   */
  othersMeasuredFrom(step) {
    if (!this.#sharingABaseline.has(step)) {
      const baseline = JSON.stringify(this.baselineOf(step));
      const now = this.welcome?.opened_at ?? 0;
      const askings = [...Notebook.byRoom()].flatMap(([room, other]) => {
        const isEarlier = (/** @type {number} */ its) =>
          other.code === this.code ? its < step : (other.welcome?.opened_at ?? 0) < now;
        const steps = other.scales.filter(
          (its) => isEarlier(its) && JSON.stringify(other.baselineOf(its)) === baseline,
        );
        return steps.map((its) => ({ room, step: its }));
      });
      this.#sharingABaseline.set(step, askings);
    }
    return this.#sharingABaseline.get(step) ?? [];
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
    this.#sharingABaseline.clear();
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

  /** @param {boolean} stillSends whether answers that are waiting should still go */
  clearWritten(stillSends) {
    // First withdraw the changes that rest on a withdrawn score. Once it is cleared, nothing records that they should go.
    for (const notebook of [this, ...this.later]) {
      for (const step of notebook.scales) followScores(notebook, step);
    }
    for (const { step } of this.written) {
      this.apply(step, { is: "clear", stillSends });
      if (this.steps[step].kind === "scale") this.apply(placeOfChange(step), { is: "clear", stillSends });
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

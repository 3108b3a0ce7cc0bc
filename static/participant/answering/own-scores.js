// The private part of a scale's card: the person's progress, their score, and their first score.

import { find, setText, showWhen } from "../../shared/dom.js";
import { ratingsNeeded } from "../../shared/kinds/scale.js";
import { countedScore } from "./answer.js";
import { firstScore } from "./pairing.js";

/** @param {number | undefined} number */
const inFigures = (number) => number?.toLocaleString(document.documentElement.lang) ?? "";

/** @param {number | undefined} moment */
const inDays = (moment) =>
  moment ? new Date(moment).toLocaleDateString(document.documentElement.lang, { day: "numeric", month: "long" }) : "";

/** @type {(line: HTMLElement, figures: Record<string, number | undefined>, day?: string) => string} */
const filledIn = (line, figures, day = "") =>
  (line.dataset.words ?? "").replace(/\{(\w+)\}/g, (_, name) => (name === "day" ? day : inFigures(figures[name])));

/**
 * Returns a person's scores at one step in a sentence, with the day, so that they can type the right one back in.
 * @param {import("./notebook.js").Notebook} notebook
 * @param {number} step
 */
export function scoresInWords(notebook, step) {
  const answer = notebook.answer(step);
  const { score: now, first: typed } = countedScore(answer) ?? answer.rated ?? {};
  if (now === undefined) return "";
  const first = firstScore(notebook, step)?.score ?? typed;
  const { content } = find("#own-scores", HTMLTemplateElement);
  const line = find(`.own-score [data-when=${first === undefined ? "first" : "again"}]`, HTMLElement, content);
  const day = inDays(notebook.welcome?.opened_at);
  return filledIn(line, { first, now }) + (day && ` (${day})`);
}

export class OwnScores {
  element = find("div", HTMLElement, document.importNode(find("#own-scores", HTMLTemplateElement).content, true));
  #typed = find("input", HTMLInputElement, this.element);
  #index;
  #step;
  #notebook;

  /**
   * @param {number} index
   * @param {ScaleStep} step
   * @param {import("./notebook.js").Notebook} notebook
   */
  constructor(index, step, notebook) {
    this.#index = index;
    this.#step = step;
    this.#notebook = notebook;
    this.#typed.inputMode = step.low < 0 ? "text" : "decimal";
    find("details", HTMLDetailsElement, this.element).open = notebook.answer(index).draft.first !== undefined;
  }

  /** Parsed from a text field, because a number field takes only the decimal mark of the browser's language. */
  read() {
    const typed = this.#typed.value.trim();
    const first = Number(typed.replace(",", ".").replace("−", "-"));
    const isValid = first >= this.#step.low && first <= this.#step.high;
    const advice = this.#typed.dataset.advice
      ?.replace("{low}", `${this.#step.low}`)
      .replace("{high}", `${this.#step.high}`);
    this.#typed.setCustomValidity(!typed || isValid ? "" : (advice ?? ""));
    return { first: typed && isValid ? first : undefined };
  }

  /** @param {boolean} closed */
  draw(closed) {
    const { draft, rated } = this.#notebook.answer(this.#index);
    const held = firstScore(this.#notebook, this.#index);
    const isRepeat = Boolean(this.#notebook.baselineOf(this.#index));
    const isRated = rated !== undefined && rated.score === draft.score;
    const first = held?.score ?? rated?.first;
    const answered = draft.ratings?.filter((rating) => rating !== null).length ?? 0;
    /** @type {Record<string, number | undefined>} */
    const figures = {
      answered,
      all: this.#step.items.length,
      needed: ratingsNeeded(this.#step),
      first,
      now: draft.score,
    };
    const { id, earlier_at } = this.#notebook.welcome ?? {};
    const day = inDays(earlier_at?.[this.#index]);
    const isInThisClass = !day || this.#notebook.baselineOf(this.#index)?.room === id;
    for (const line of this.element.querySelectorAll("span")) setText(line, filledIn(line, figures, day));
    if (document.activeElement !== this.#typed && this.#typed.validity.valid)
      this.#typed.value = inFigures(draft.first);
    const isUnderWay = !closed && !isRated && answered < this.#step.items.length;
    showWhen(
      this.element,
      isUnderWay && "progress",
      isUnderWay && draft.score === undefined && "needed",
      // The first score is shown only after they have answered, so that it does not sway the second.
      isRated && (first === undefined ? "first" : "again"),
      isRepeat && !held && !closed && "type",
      isInThisClass ? "same-class" : "other-class",
    );
  }
}

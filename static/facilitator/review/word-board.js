// The answers to a `word` question.

import { find, setText } from "../../shared/dom.js";
import { telling } from "../page.js";
import { wordsToStrike } from "../word-choice.js";

export class WordBoard {
  #section;
  #curator;
  #drawn = "";

  /**
   * @param {ReviewQuestion} question
   * @param {import("./curator.js").Curator} curator
   */
  constructor(question, curator) {
    this.#curator = curator;
    this.#section = find(`#question-${question.step}`);
    this.#part("[name=black-out]").onclick = telling(() => curator.blackOut());
    this.update(question);
  }

  /** @param {ReviewQuestion} question */
  update(question) {
    if (JSON.stringify(question) === this.#drawn) return;
    this.#drawn = JSON.stringify(question);
    const focused = this.#section.contains(document.activeElement) && document.activeElement?.id;
    const strike = telling(this.#curator.strike.bind(this.#curator));
    setText(this.#part(".standing"), question.standing);
    setText(this.#part(".caution"), question.caution);
    this.#part(".word-board").hidden = !question.cards.length;
    this.#part(".cloud").replaceWith(wordsToStrike(question, strike));
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }

  /** @param {string} selector */
  #part(selector) {
    return find(selector, HTMLElement, this.#section);
  }
}

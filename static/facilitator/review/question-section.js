// One question's section of the review: what every kind shares, and the sections for scales and one-word answers.

import { find, setText } from "../../shared/dom.js";
import { telling } from "../page.js";
import { wordsToStrike } from "../word-choice.js";

export class QuestionSection {
  /**
   * @param {ReviewQuestion} question
   * @param {import("./curator.js").Curator} curator
   */
  constructor(question, curator) {
    this.question = question;
    this.curator = curator;
    this.section = find(`#question-${question.step}`);
    const blackOut = telling(() => curator.blackOut());
    this.section.querySelector("[name=black-out]")?.addEventListener("click", blackOut);
  }

  /**
   * Drawing would undo a selection or close a menu, so it is done only for a change.
   * @param {ReviewQuestion} question
   */
  update(question) {
    if (JSON.stringify(question) === JSON.stringify(this.question)) return;
    this.question = question;
    this.draw();
  }

  draw() {
    const focused = this.section.contains(document.activeElement) && document.activeElement?.id;
    setText(this.part(".standing"), this.question.standing);
    setText(this.part(".caution"), this.question.caution);
    this.drawAnswers();
    if (!focused) return;
    // A hidden card takes its buttons with it, so the focus goes to the switch that brings it back.
    const successor = document.getElementById(focused) ?? this.section.querySelector("[name=hidden]");
    successor?.focus({ preventScroll: true });
  }

  /** @abstract */
  drawAnswers() {}

  /** @param {string} selector */
  part(selector) {
    return find(selector, HTMLElement, this.section);
  }
}

/** The scores of a `scale` question. */
export class ScaleBoard extends QuestionSection {
  /** @param {ConstructorParameters<typeof QuestionSection>} details */
  constructor(...details) {
    super(...details);
    this.draw();
  }

  drawAnswers() {
    this.part(".scores").innerHTML = this.question.chart ?? ""; // Drawn, and escaped, by our own server.
  }
}

/** The answers to a `word` question. */
export class WordBoard extends QuestionSection {
  /** @param {ConstructorParameters<typeof QuestionSection>} details */
  constructor(...details) {
    super(...details);
    this.draw();
  }

  drawAnswers() {
    const strike = telling(this.curator.strike.bind(this.curator));
    this.part(".word-board").hidden = !this.question.cards.length;
    this.part(".cloud").replaceWith(wordsToStrike(this.question, strike));
  }
}

// The answers to a `word` question.

import { telling } from "../page.js";
import { wordsToStrike } from "../word-choice.js";
import { QuestionSection } from "./question-section.js";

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

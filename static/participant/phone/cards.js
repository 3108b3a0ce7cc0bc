// All the cards, and which of them the room's place brings into view.

import { find } from "../../shared/dom.js";
import { isQuestion, kindOf } from "../../shared/steps.js";
import { Card } from "./card.js";
import { Outbox } from "./outbox.js";

export class Cards {
  /** Whether any card is in view. */
  writing = false;
  #notebook;
  #outbox;
  /** @type {Map<number, Card>} */
  #cards = new Map();
  #button = find("#show-all");
  #showAll = false;
  /** @type {Set<number | undefined>} */
  #visited = new Set();

  /** @param {import("./notebook.js").Notebook} notebook */
  constructor(notebook) {
    this.#notebook = notebook;
    this.#outbox = new Outbox(notebook);
    this.#button.addEventListener("click", () => {
      this.#showAll = !this.#showAll;
      this.#button.setAttribute("aria-expanded", String(this.#showAll));
    });
  }

  /**
   * @param {Step[]} steps
   * @param {{step: number | undefined, state: string, open?: number[], closed?: number[], erased?: number[]}} room
   */
  draw(steps, { step, state, open = [], closed = [], erased = [] }) {
    const over = ["finished", "ended", "deleted"].includes(state);
    this.#visited.add(step);
    steps.forEach((asked, index) => {
      if (!kindOf(asked).answer) return;
      const isJournal = !isQuestion(asked);
      this.#card(index, asked).draw({
        step,
        reached: isJournal ? state === "finished" || this.#visited.has(index) : open.includes(index),
        closed: closed.includes(index) || (state === "deleted" && !isJournal),
        erased: erased.includes(index) || (state === "deleted" && !isJournal),
        showAll: this.#showAll || over,
      });
    });
    const all = [...this.#cards.values()];
    this.writing = all.some((card) => !card.form.hidden);
    this.#button.hidden = over || !(this.#showAll || all.some((card) => card.worthShowing && card.form.hidden));
  }

  /**
   * @param {number} index
   * @param {Step} step
   */
  #card(index, step) {
    let card = this.#cards.get(index);
    if (!card) {
      card = new Card(index, step, this.#notebook, this.#outbox);
      this.#cards.set(index, card);
      find("#cards").prepend(card.form);
    }
    return card;
  }
}

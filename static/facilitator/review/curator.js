// The facilitator's changes to a review: asks what it must, tells the server, and fetches the result.

import { call } from "../api.js";
import { askForText } from "../confirm.js";
import { tell } from "../page.js";
import { counted } from "../words.js";

const THEME_NAME = { text: "Theme names appear in the sponsor’s summary.", label: "Name of the theme" };

export class Curator {
  #api;
  #draw;

  /**
   * @param {string} api the room's address
   * @param {(questions: ReviewQuestion[]) => void} draw
   */
  constructor(api, draw) {
    this.#api = api;
    this.#draw = draw;
  }

  async refresh() {
    this.#draw((await call("GET", `${this.#api}/cards`)).questions);
  }

  /**
   * @param {number} step
   * @param {ReviewCard} card
   * @param {Partial<ReviewCard>} marks
   */
  async mark(step, card, marks) {
    await call("PATCH", `${this.#api}/cards/${card.id}`, { step, ...marks });
    Object.assign(card, marks);
    if ("hidden" in marks) await this.refresh(); // The recurring words change too.
  }

  /**
   * @param {number} step
   * @param {string[]} cards
   */
  async addTheme(step, cards) {
    await askForText({ ...THEME_NAME, title: "New theme", yes: "Add the theme" }, async (name) => {
      await call("POST", `${this.#api}/themes`, { step, name, cards });
    });
    await this.refresh();
  }

  /** @param {Theme} theme */
  renameTheme({ id, name: value }) {
    const question = { ...THEME_NAME, title: "Rename this theme", value, yes: "Save the name" };
    return askForText(question, (name) => this.keepTheme({ id, name }));
  }

  /** @param {{id: string, name: string}} theme */
  async keepTheme({ id, name }) {
    await call("PUT", `${this.#api}/themes/${id}`, { name });
    await this.refresh();
  }

  /** @param {Theme} theme */
  async removeTheme({ id }) {
    await call("DELETE", `${this.#api}/themes/${id}`);
    await this.refresh();
  }

  /**
   * @param {number} step
   * @param {string} [by]
   */
  async suggest(step, by) {
    tell("Looking for themes…");
    const { suggested } = await call("POST", `${this.#api}/suggestions`, { step, by });
    await this.refresh();
    tell(suggested ? "" : "The ungrouped cards have too little in common. You can still group them yourself.");
  }

  blackOut() {
    const question = {
      title: "Black out a phrase",
      text: "It is removed from every card released in this room so far, for good.",
      label: "Phrase",
      value: String(getSelection()).trim(),
      yes: "Black it out",
    };
    return askForText(question, async (phrase) => {
      const { cards } = await call("POST", `${this.#api}/black-out`, { phrase });
      await this.refresh();
      tell(cards ? `Blacked out in ${counted(cards, "card")}.` : "No card has that phrase. Try whole words.");
    });
  }
}

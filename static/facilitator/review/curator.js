// The facilitator's changes to a review: asks what it must, tells the server, and fetches the result.

import { find, make, setText } from "../../shared/dom.js";
import { call } from "../api.js";
import { askForText, confirmed } from "../confirm.js";
import { onClick, tell } from "../page.js";
import { _, ngettext } from "../wording.js";

const THEME_NAME = { text: _("Theme names appear in the report for a sponsor."), label: _("Name of the theme") };
const PLACES = {
  card: _("A card"),
  theme: _("A theme’s name"),
  private: _("Private notes"),
  sponsor: _("Words for the sponsor"),
};

export class Curator {
  #api;
  #released;
  /** @type {object[]} what would put back each theme that was ungrouped here, oldest first */
  #ungrouped = [];
  #isUngrouping = false;

  /**
   * @param {string} api the room's address
   * @param {import("../released.js").Released} released
   */
  constructor(api, released) {
    this.#api = api;
    this.#released = released;
    onClick("#undo", () => this.#putBack());
    onClick("#keep-ungrouped", async () => {
      this.#ungrouped = [];
      this.#offerUndo();
    });
  }

  /**
   * @param {number} step
   * @param {string} card
   * @param {Partial<ReviewCard>} marks
   */
  async mark(step, card, marks) {
    await call("PATCH", `${this.#api}/cards/${card}`, { step, ...marks });
    this.#released.overtake();
    if ("hidden" in marks) await this.#released.refresh(); // The recurring words change too.
  }

  /** @param {{step: number, text: string, struck: boolean}} word */
  async strike(word) {
    await call("PATCH", `${this.#api}/words`, word);
    await this.#released.refresh();
  }

  /**
   * @param {number} step
   * @param {string[]} cards
   */
  async addTheme(step, cards) {
    await askForText({ ...THEME_NAME, title: _("New theme"), yes: _("Add the theme") }, async (name) => {
      await call("POST", `${this.#api}/themes`, { step, name, cards });
    });
    await this.#released.refresh();
  }

  /** @param {Theme} theme */
  renameTheme({ id, name: value }) {
    const question = { ...THEME_NAME, title: _("Rename this theme"), value, yes: _("Save the name") };
    // The name may have lost a withdrawn word while the dialog was open, so only a change is sent.
    return askForText(question, (name) => this.keepTheme(id, name === value ? undefined : name));
  }

  /**
   * @param {string} id
   * @param {string} [name] if it is to change
   */
  async keepTheme(id, name) {
    await call("PUT", `${this.#api}/themes/${id}`, { name });
    await this.#released.refresh();
  }

  /** @param {Theme} theme */
  async removeTheme({ id }) {
    if (this.#isUngrouping) return;
    this.#isUngrouping = true;
    try {
      this.#ungrouped.push((await call("DELETE", `${this.#api}/themes/${id}`)).undo);
      this.#offerUndo();
      await this.#released.refresh();
      find("#undo").focus({ preventScroll: true });
    } finally {
      this.#isUngrouping = false;
    }
  }

  async #putBack() {
    const undo = this.#ungrouped.slice(-1)[0];
    await call("POST", `${this.#api}/themes/undo`, undo);
    this.#ungrouped = this.#ungrouped.filter((other) => other !== undo);
    this.#offerUndo();
    await this.#released.refresh();
  }

  #offerUndo() {
    find("#ungrouped").hidden = !this.#ungrouped.length;
    setText(find("#ungrouped span"), ngettext("%(num)s ungrouped.", "%(num)s ungrouped.", this.#ungrouped.length));
  }

  /**
   * @param {number} step
   * @returns {Promise<number>} how many themes were found
   */
  async suggest(step) {
    const { suggested } = await call("POST", `${this.#api}/suggestions`, { step });
    await this.#released.refresh();
    return suggested;
  }

  blackOut() {
    const question = {
      title: _("Black out a phrase"),
      text: _("It is removed from every card released in this room so far, for good."),
      label: _("Phrase"),
      value: String(getSelection()).trim(),
      yes: _("Black it out"),
    };
    return askForText(question, async (phrase) => {
      const { cards, leftovers } = await call("POST", `${this.#api}/black-out`, { phrase });
      await this.#released.refresh();
      tell(
        cards
          ? ngettext("Blacked out in %(num)s card.", "Blacked out in %(num)s cards.", cards)
          : _("No card has that phrase. Try whole words."),
      );
      if (leftovers) showLeftovers(leftovers);
    });
  }
}

/** @param {Leftover[]} leftovers */
function showLeftovers(leftovers) {
  const items = leftovers.map(({ place, text }) =>
    make("li", {}, make("span", { className: "soft" }, `${PLACES[place]}: `), make("bdi", {}, text)),
  );
  const news = leftovers.some(({ place }) => place === "card")
    ? {
        title: _("Something like it is still here"),
        text: _("To remove another spelling from a card, black that out too. What you wrote is yours to change."),
      }
    : {
        title: _("Your own words still mention it"),
        text: _("These hold words of that phrase. You wrote them, so they are yours to change."),
      };
  confirmed({ ...news, yes: _("Done"), no: "" }, make("ul", {}, ...items));
}

// One question's answers: its totals, or its cards filtered and laid out by theme.

import { find, findAll, make, setText } from "../../shared/dom.js";
import { bars } from "../../shared/totals.js";
import { telling } from "../page.js";
import { _ } from "../wording.js";
import { cardElement } from "./card.js";
import { QuestionSection } from "./question-section.js";
import { Suggestions } from "./suggestions.js";

// Thousands of cards at once would make the page crawl.
const CARDS_AT_A_TIME = 50;

export class Board extends QuestionSection {
  #word = "";
  /** @type {Map<string | null, number>} how many cards each theme shows */
  #shown = new Map();

  /**
   * @param {ReviewQuestion} question
   * @param {import("./curator.js").Curator} curator
   */
  constructor(question, curator) {
    super(question, curator);
    for (const filter of findAll("input", this.section)) filter.addEventListener("input", () => this.draw());
    new Suggestions(this.section, () => curator.suggest(question.step));
    this.part("[name=new-theme]").onclick = telling(() => curator.addTheme(question.step, []));
    this.draw();
  }

  drawAnswers() {
    const question = this.question;
    const cards = this.#matching();
    const hidden = question.cards.filter((card) => card.hidden).length;
    this.part(".totals").replaceChildren(question.totals.some(Boolean) ? bars(question.options, question.totals) : "");
    this.part(".board").hidden = !question.cards.length && !question.themes.length;
    setText(this.part(".hidden-count"), hidden ? `(${hidden})` : "");
    const groups = [...question.themes, null].map((theme) => this.#group(theme, cards));
    this.part(".words").replaceChildren(...question.words.map((word, index) => this.#wordButton(word, index)));
    this.part(".groups").replaceChildren(...groups);
    if (!cards.length)
      this.part(".groups").prepend(
        make("p", { className: "soft" }, _("No cards to show. Try other words or filters.")),
      );
  }

  #matching() {
    const input = (/** @type {string} */ selector) => find(selector, HTMLInputElement, this.section);
    const terms = folded(input("[type=search]").value).split(/\s+/).filter(Boolean);
    const [starredOnly, withHidden] = [input("[name=starred]").checked, input("[name=hidden]").checked];
    const usingWord = new Set(this.question.words.find(({ word }) => word === this.#word)?.cards);
    return this.question.cards.filter(
      (card) =>
        (withHidden || !card.hidden) &&
        (card.starred || !starredOnly) &&
        (!usingWord.size || usingWord.has(card.id)) &&
        terms.every((term) => folded(card.text).includes(term)),
    );
  }

  /**
   * @param {RecurringWord} recurring
   * @param {number} index
   */
  #wordButton({ word, cards }, index) {
    const id = `word-${this.question.step}-${index}`;
    const button = make("button", { id, dir: "auto" }, word, make("small", {}, ` ${cards.length}`));
    button.setAttribute("aria-pressed", String(word === this.#word));
    button.addEventListener("click", () => {
      this.#word = word === this.#word ? "" : word;
      this.draw();
    });
    return button;
  }

  /**
   * @param {Theme | null} theme
   * @param {ReviewCard[]} matching
   */
  #group(theme, matching) {
    const { step, themes } = this.question;
    const id = theme?.id ?? null;
    const cards = matching.filter((card) => card.theme === id);
    const shown = this.#shown.get(id) ?? CARDS_AT_A_TIME;
    const group = make("div", { className: "group" }, themes.length ? this.#heading(theme, cards.length) : "");
    for (const card of cards.slice(0, shown)) {
      const startTheme = telling(() => this.curator.addTheme(step, [card.id]).finally(() => this.draw()));
      group.append(cardElement(card, themes, { mark: (marks) => this.#mark(card, marks), startTheme }));
    }
    if (cards.length > shown) {
      const onclick = () => {
        this.#shown.set(id, shown + 4 * CARDS_AT_A_TIME);
        this.draw();
      };
      group.append(
        make(
          "button",
          { id: `more-${step}-${id}`, onclick },
          _("Show more (%(count)s left)", { count: cards.length - shown }),
        ),
      );
    }
    this.#takeDrops(group, id);
    return group;
  }

  /**
   * @param {Theme | null} theme
   * @param {number} count
   */
  #heading(theme, count) {
    const heading = make(
      "header",
      { className: "row" },
      make("h3", { dir: "auto" }, theme?.name ?? _("Ungrouped")),
      make("span", { className: "small soft" }, theme?.suggested ? `${count} · ${_("suggested")}` : String(count)),
    );
    if (!theme) return heading;
    /** @type {(name: string, label: string, action: () => Promise<unknown>) => HTMLElement} */
    const button = (name, label, action) =>
      make("button", { id: `${name}-${theme.id}`, className: "quiet", onclick: telling(action) }, label);
    heading.append(
      theme.suggested ? button("keep", _("Keep"), () => this.curator.keepTheme(theme.id)) : "",
      button("rename", _("Rename"), () => this.curator.renameTheme(theme)),
      button("ungroup", _("Ungroup"), () => this.curator.removeTheme(theme)),
    );
    return heading;
  }

  /**
   * @param {HTMLElement} group
   * @param {string | null} theme
   */
  #takeDrops(group, theme) {
    group.addEventListener("dragover", (event) => {
      event.preventDefault();
      group.classList.add("drop-here");
    });
    group.addEventListener("dragleave", () => group.classList.remove("drop-here"));
    group.addEventListener("drop", (event) => {
      event.preventDefault();
      const card = this.question.cards.find(({ id }) => id === event.dataTransfer?.getData("application/x-card"));
      if (card) this.#mark(card, { theme });
      else this.draw();
    });
  }

  #mark = telling(async (/** @type {ReviewCard} */ card, /** @type {Partial<ReviewCard>} */ marks) => {
    await this.curator.mark(this.question.step, card.id, marks);
    Object.assign(this.question.cards.find(({ id }) => id === card.id) ?? {}, marks);
    this.draw();
  });
}

/** @param {string} text */
function folded(text) {
  return text
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .replaceAll("’", "'")
    .toLowerCase();
}

// The questions asked so far: a count while each is open, and its answers once it is closed.

import { find, make, setText } from "../../shared/dom.js";
import { choicesOf, isQuestion } from "../../shared/steps.js";
import { bars } from "../../shared/totals.js";
import { call } from "../api.js";
import { counted } from "../words.js";

export class Questions {
  #api;
  #commands;
  /** @type {Map<number, {count: HTMLElement, button: HTMLElement}>} */
  #rows = new Map();
  /** @type {number[]} */
  #closed = [];

  /**
   * @param {string} api the room's address
   * @param {import("./commands.js").Commands} commands
   */
  constructor(api, commands) {
    this.#api = api;
    this.#commands = commands;
  }

  /**
   * @param {Step[]} steps
   * @param {Snapshot} snapshot
   * @param {number | undefined} current
   */
  draw(steps, { open, closed }, current) {
    this.#closed = closed;
    // The clock can reach a question, and so open it, without a new snapshot.
    const reached = current !== undefined && isQuestion(steps[current]) ? [current] : [];
    for (const index of [...closed, ...open, ...reached]) {
      const { count, button } = this.#rows.get(index) ?? this.#addRow(index, steps[index]);
      const answers = counted(this.#commands.counts.answers[index] ?? 0, "answer");
      setText(count, closed.includes(index) ? `Closed · ${answers}` : answers);
      setText(button, closed.includes(index) ? "Read" : "Close and read");
    }
    find("#questions-panel").hidden = !this.#rows.size;
  }

  /**
   * @param {number} index
   * @param {Step} step
   */
  #addRow(index, step) {
    const row = { count: make("span", { className: "soft" }), button: make("button") };
    row.button.addEventListener("click", async () => {
      if (this.#closed.includes(index) || (await this.#commands.close(index))) this.#read(index, step);
    });
    find("#questions").prepend(make("li", {}, make("p", { dir: "auto" }, step.text ?? ""), row.count, row.button));
    this.#rows.set(index, row);
    return row;
  }

  /**
   * @param {number} index
   * @param {Step} step
   */
  async #read(index, step) {
    const answers = await this.#answers(index, step).catch(() => ["The answers could not be fetched. Try again."]);
    setText(find("#reading-title"), step.text ?? "");
    find("#reading-answers").replaceChildren(...answers);
    find("#reading", HTMLDialogElement).showModal();
  }

  /**
   * @param {number} index
   * @param {Step} step
   * @returns {Promise<(Node | string)[]>}
   */
  async #answers(index, step) {
    /** @type {{questions: ReviewQuestion[]}} */
    const { questions } = await call("GET", `${this.#api}/cards`);
    const { state, totals = [], cards = [] } = questions.find((question) => question.step === index) ?? {};
    if (state === "erased") return ["Too few people answered, so the answers were erased unread."];
    if (!cards.length && !totals.some(Boolean)) return ["Nobody answered this question."];
    if (totals.length) return [bars(choicesOf(step), totals), this.#showButton("Show the totals to the group", index)];
    return cards
      .filter(({ hidden }) => !hidden)
      .flatMap(({ id, text, share }) => [
        make("blockquote", { className: "reflection", dir: "auto" }, text),
        share === "group"
          ? this.#showButton("Show to the group", index, id)
          : make("p", { className: "actions small soft" }, "For you only"),
      ]);
  }

  /**
   * @param {string} label
   * @param {number} step
   * @param {string} [card]
   */
  #showButton(label, step, card) {
    const onclick = () => {
      find("#reading", HTMLDialogElement).close();
      this.#commands.send({ do: "show", step, card });
    };
    return make("p", { className: "actions small" }, make("button", { onclick }, label));
  }
}

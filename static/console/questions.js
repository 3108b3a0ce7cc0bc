// The questions asked so far: a count while each is open, and its answers once it is closed.

import { call } from "../shared/api.js";
import { find, make, setText } from "../shared/dom.js";
import { bars } from "../shared/totals.js";
import { counted } from "../shared/words.js";

export class Questions {
  #roomId;
  #commands;
  /** @type {Map<number, {count: HTMLElement, button: HTMLElement}>} */
  #rows = new Map();
  /** @type {number[]} */
  #closed = [];

  /**
   * @param {string} roomId
   * @param {import("./commands.js").Commands} commands
   */
  constructor(roomId, commands) {
    this.#roomId = roomId;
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
    const reached = current !== undefined && ["reflect", "poll"].includes(steps[current].kind) ? [current] : [];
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
    /** @type {{questions: {step: number, state: string, count: number, answers: {text: string}[], totals: number[]}[]}} */
    const review = await call("GET", `/api/rooms/${this.#roomId}/review`);
    const question = review.questions.find((question) => question.step === index);
    if (question?.state === "erased") return ["Too few people answered, so the answers were erased unread."];
    if (!question?.count) return ["Nobody answered this question."];
    if (step.options) return [bars(step.options, question.totals)];
    return question.answers.map(({ text }) => make("blockquote", { className: "reflection", dir: "auto" }, text));
  }
}

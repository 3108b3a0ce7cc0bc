// The questions asked so far: a count while each is open, and its answers once it is closed.

import { find, make, setText } from "../../shared/dom.js";
import { isQuestion } from "../../shared/steps.js";
import { _, ngettext } from "../wording.js";

export class Questions {
  #reading;
  #commands;
  #titleOf;
  /** @type {Map<number, {count: HTMLElement, button: HTMLElement}>} */
  #rows = new Map();
  /** @type {number[]} */
  #closed = [];

  /**
   * @param {import("./reading.js").Reading} reading
   * @param {import("./commands.js").Commands} commands
   * @param {(question: number) => string} titleOf
   */
  constructor(reading, commands, titleOf) {
    this.#titleOf = titleOf;
    this.#reading = reading;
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
      const { count, button } = this.#rows.get(index) ?? this.#addRow(index);
      const answers = this.#answersTo(index);
      setText(count, closed.includes(index) ? `${_("Closed")} · ${answers}` : answers);
      setText(button, closed.includes(index) ? _("Read") : _("Close and read"));
    }
    find("#questions-panel").hidden = !this.#rows.size;
  }

  /** @param {number} index */
  #answersTo(index) {
    const { answers, most_phones: phones = Infinity } = this.#commands.counts;
    const count = answers[index] ?? 0;
    const answered = ngettext("%(num)s answer", "%(num)s answers", count);
    if (count <= phones) return answered;
    return ngettext(
      "%(answers)s, more than the %(num)s phone seen",
      "%(answers)s, more than the %(num)s phones seen",
      phones,
      { answers: answered },
    );
  }

  /** @param {number} index */
  #addRow(index) {
    const row = { count: make("span", { className: "soft" }), button: make("button") };
    row.button.addEventListener("click", async () => {
      if (this.#closed.includes(index) || (await this.#commands.close(index)))
        this.#reading.open(index, this.#titleOf(index));
    });
    find("#questions").prepend(make("li", {}, make("p", { dir: "auto" }, this.#titleOf(index)), row.count, row.button));
    this.#rows.set(index, row);
    return row;
  }
}

// The outline: shows where the room is, jumps to any step, and skips or stretches a part.

import { find, findAll, setText } from "../../shared/dom.js";
import { timeOfDay } from "../../shared/schedule.js";
import { _ } from "../wording.js";

export class Outline {
  #list = find("#outline");
  #buttons = findAll("[data-step]", this.#list);
  #folds = /** @type {HTMLDetailsElement[]} */ (findAll("details", this.#list));
  #parts;
  #drawn = "";
  /** @type {Map<string, string>} the script's own label of each step that has had another */
  #asWritten = new Map();
  /** @type {HTMLDetailsElement | null} the part that unfolded because the room reached it */
  #unfolded = null;

  /**
   * @param {import("./forecast.js").Part[]} parts
   * @param {(command: Command) => void} send
   */
  constructor(parts, send) {
    this.#parts = parts;
    this.#buttons.forEach((button, step) => {
      button.addEventListener("click", () => send({ do: "goto", step }));
    });
    for (const [index, fold] of this.#folds.entries()) {
      const [step] = parts[index];
      for (const button of findAll(".part-tools button", fold)) {
        const { minutes, skips } = button.dataset;
        button.addEventListener("click", () =>
          send(minutes ? { do: "adjust", step, seconds: Number(minutes) * 60 } : { do: "skip", step, on: !!skips }),
        );
      }
    }
  }

  /**
   * @param {boolean} started
   * @param {number | undefined} current
   * @param {Snapshot} snapshot
   */
  draw(started, current, { labels, skipped_from }) {
    this.#relabel(labels);
    if (this.#drawn === `${started} ${current}`) return;
    this.#drawn = `${started} ${current}`;
    this.#buttons.forEach((button, step) => {
      button.toggleAttribute("disabled", !started);
      button.setAttribute("aria-current", step === current ? "step" : "false");
    });
    const button = this.#buttons[current ?? -1];
    if (!button) return;
    // A part that has just been skipped stays open, and in its place, so that Put it back is where Skip was.
    if (skipped_from !== null) {
      this.#unfolded = null;
      return button.closest("details")?.setAttribute("open", "");
    }
    this.#unfold(button.closest("details"));
    // Not scrollIntoView, which on a phone would scroll the words out of sight.
    this.#list.scrollTop = button.offsetTop - this.#list.clientHeight / 2;
  }

  /**
   * When each part will begin and how long it has, and what can still be done about that.
   * @param {Snapshot} snapshot
   * @param {number} current -1 in the lobby
   * @param {{now: number, left: number[] | null}} time
   */
  drawParts({ skipped, skipped_from, detour }, current, { now, left }) {
    let starts = now;
    for (const [index, fold] of this.#folds.entries()) {
      const [start, stop] = this.#parts[index];
      const [isSkipped, isHere, isOver] = [
        skipped.includes(start),
        start <= current && current < stop,
        stop <= current,
      ];
      const needs = left?.[index] ?? 0;
      const minutes = Math.ceil(needs / 60_000 - (isHere ? 0 : 0.5)) || "<1";
      const begins = fold.querySelector(".part-tools") ? `${timeOfDay(starts)} · ` : "";
      const timing = isHere ? _("%(minutes)s min left", { minutes }) : begins + _("%(minutes)s min", { minutes });
      setText(find(".timing", HTMLElement, fold), isSkipped ? _("skipped") : needs ? timing : "");
      fold.classList.toggle("here", isHere);
      fold.classList.toggle("skipped", isSkipped);
      for (const button of findAll(".part-tools button", fold)) {
        const putsBack = button.dataset.skips === "";
        const undoes = putsBack && !detour && skipped_from !== null && start <= skipped_from && skipped_from < stop;
        const hidden = !undoes && (!left || isOver || isSkipped !== putsBack);
        if (button.hidden !== hidden) button.hidden = hidden;
      }
      starts += needs;
    }
  }

  /** @param {Snapshot["labels"]} labels of the steps whose length has changed */
  #relabel(labels) {
    for (const step of new Set([...this.#asWritten.keys(), ...Object.keys(labels)])) {
      const cue = this.#buttons[+step]?.querySelector(".cue");
      if (!(cue instanceof HTMLElement)) continue;
      if (!this.#asWritten.has(step)) this.#asWritten.set(step, cue.textContent ?? "");
      setText(cue, labels[step] ?? this.#asWritten.get(step));
    }
  }

  /** @param {HTMLDetailsElement | null} fold */
  #unfold(fold) {
    if (!fold || (fold === this.#unfolded && fold.open)) return;
    if (this.#unfolded) this.#unfolded.open = false;
    this.#unfolded = fold.open ? null : fold;
    fold.open = true;
  }
}

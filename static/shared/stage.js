// The words and the ring of templates/stage.html.

import { find, findAll, make, setText } from "./dom.js";
import { minutesAndSeconds } from "./schedule.js";

const FADE_MS = 1200;

export class Stage {
  #root = find("#stage");
  #passage = find("#passage");
  #caption = find("#caption");
  #countdown = find("#countdown");
  #ring = find("#ring-left", SVGCircleElement);
  #words = "";

  /**
   * @param {Step[]} steps
   * @param {Place | null} place
   */
  draw(steps, place) {
    this.#root.hidden = !place;
    if (!place) return;
    const { slot, left, held } = place;
    const { kind } = steps[slot.step];
    const counting = kind === "silence" && left !== null && slot.ends !== null;
    this.#root.dataset.step = String(slot.step);
    this.#root.classList.toggle("resting", kind === "silence" || kind === "bell");
    this.#crossFade(wordsAt(steps, slot.step));
    setText(this.#caption, this.#caption.dataset[held && counting ? "held" : kind] ?? "");
    setText(this.#countdown, counting && left > 0 ? minutesAndSeconds(left) : "");
    const emptied = counting ? 1 - left / (Number(slot.ends) - slot.starts) : 0;
    this.#ring.style.strokeDashoffset = String(-emptied);
  }

  /** @param {string} words */
  #crossFade(words) {
    if (words === this.#words) return;
    this.#words = words;
    for (const old of findAll("p", this.#passage)) {
      old.className = "leaving";
      old.setAttribute("aria-hidden", "true");
      setTimeout(() => old.remove(), FADE_MS);
    }
    if (words) this.#passage.append(make("p", { dir: "auto" }, words));
  }
}

/**
 * A silence keeps the words that led into it, for anyone who looks down halfway through.
 * @param {Step[]} steps
 * @param {number} index
 */
function wordsAt(steps, index) {
  const [step, before] = [steps[index], steps[index - 1]];
  return (step.kind === "silence" && before?.kind === "say" ? before.text : step.text) ?? "";
}

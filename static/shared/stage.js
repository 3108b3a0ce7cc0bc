// The words and the ring of templates/participant/stage.html.

import { find, findAll, make, setText } from "./dom.js";
import { minutesAndSeconds } from "./schedule.js";
import { bars } from "./totals.js";

const FADE_MS = 1200;
const FITS_AT_FULL_SIZE = 320;
const LINE_CHARACTERS = 60;

export class Stage {
  root = find("#stage");
  #passage = find("#passage");
  #caption = find("#caption");
  #countdown = find("#countdown");
  #ring = find("#ring-left", SVGCircleElement);
  #shown = "";

  /** @param {string} language the script's, for screen readers; "" if it is not known */
  set language(language) {
    if (language) this.#passage.lang = language;
  }

  /**
   * @param {Step[]} steps
   * @param {Place | null} place
   * @param {Showing | null} [showing] which takes the place of the script's words
   */
  draw(steps, place, showing) {
    this.root.hidden = !place && !showing;
    if (showing) this.#drawShowing(steps[showing.step], showing);
    else if (place) this.#drawStep(steps, place);
  }

  /**
   * @param {Step[]} steps
   * @param {Place} place
   */
  #drawStep(steps, { slot, left, held }) {
    const moment = slot.phase ?? steps[slot.step].kind;
    const resting = moment in this.#caption.dataset;
    const counting = resting && moment !== "bell" && left !== null;
    const words = wordsAt(steps, slot.step);
    this.root.dataset.step = String(slot.step);
    this.root.classList.toggle("resting", resting);
    this.#crossFade(words, () => make("p", { dir: "auto" }, words));
    setText(this.#caption, this.#caption.dataset[held && counting ? "held" : moment] ?? "");
    setText(this.#countdown, counting && left > 0 ? minutesAndSeconds(left) : "");
    const emptied = counting ? 1 - left / (Number(slot.ends) - slot.starts) : 0;
    this.#ring.style.strokeDashoffset = String(-emptied);
  }

  /**
   * @param {Step} question
   * @param {Showing} showing
   */
  #drawShowing({ text: asked = "", options = [] }, showing) {
    this.root.classList.remove("resting");
    setText(this.#caption, "");
    this.#crossFade(JSON.stringify(showing), () => {
      const text = showing.text ?? "";
      const answer = showing.totals ? bars(options, showing.totals) : make("blockquote", { dir: "auto" }, text);
      // Type that shrinks with the square root of the length keeps the same area, so any reflection fits a wall.
      const size = Math.max(text.length, text.split("\n").length * LINE_CHARACTERS);
      answer.style.setProperty("--fit", String(Math.min(1, Math.sqrt(FITS_AT_FULL_SIZE / size))));
      return make("div", {}, make("small", { dir: "auto" }, asked), answer);
    });
  }

  /**
   * @param {string} name of what is to be shown; "" for nothing
   * @param {() => HTMLElement} build
   */
  #crossFade(name, build) {
    if (name === this.#shown) return;
    this.#shown = name;
    for (const old of findAll(":scope > *", this.#passage)) {
      old.className = "leaving";
      old.setAttribute("aria-hidden", "true");
      setTimeout(() => old.remove(), FADE_MS);
    }
    if (name) this.#passage.append(build());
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

// The words and the ring of templates/participant/stage.html.

import { find, findAll, make, setText } from "./dom.js";
import { minutesAndSeconds } from "./schedule.js";
import { choicesOf, kindOf } from "./steps.js";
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
    const step = steps[slot.step];
    const caption = document.getElementById(`kind-${step.kind}`)?.dataset[slot.phase ?? "caption"];
    const resting = caption !== undefined;
    const counting = resting && !slot.strikes && left !== null;
    const words = kindOf(step).words?.(step, steps[slot.step - 1]) ?? step.text ?? "";
    this.root.dataset.step = String(slot.step);
    this.root.classList.toggle("resting", resting);
    this.#crossFade(words, () => make("p", { dir: "auto" }, words));
    setText(this.#caption, (held && counting ? this.#caption.dataset.held : caption) ?? "");
    setText(this.#countdown, counting && left > 0 ? minutesAndSeconds(left) : "");
    const emptied = counting ? 1 - left / (Number(slot.ends) - slot.starts) : 0;
    this.#ring.style.strokeDashoffset = String(-emptied);
  }

  /**
   * @param {Step} question
   * @param {Showing} showing
   */
  #drawShowing(question, showing) {
    this.root.classList.remove("resting");
    setText(this.#caption, "");
    this.#crossFade(JSON.stringify(showing), () => {
      const text = showing.text ?? "";
      const answer = showing.totals
        ? bars(choicesOf(question), showing.totals)
        : make("blockquote", { dir: "auto" }, text);
      // Type that shrinks with the square root of the length keeps the same area, so any reflection fits a wall.
      const size = Math.max(text.length, text.split("\n").length * LINE_CHARACTERS);
      answer.style.setProperty("--fit", String(Math.min(1, Math.sqrt(FITS_AT_FULL_SIZE / size))));
      return make("div", {}, make("small", { dir: "auto" }, question.text ?? ""), answer);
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

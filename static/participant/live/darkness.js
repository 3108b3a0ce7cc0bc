// Darkens the screen for closed eyes, when this person or the facilitator asks.

import { find } from "../../shared/dom.js";

export class Darkness {
  #veil = find("#veil");
  #button = find("#eyes-closed");
  #chosen = false;
  #wokeFromDimming = false;
  /** @type {string | false} */
  #lastCall = false;

  constructor() {
    this.#button.addEventListener("click", () => {
      this.#chosen = true;
    });
    this.#veil.addEventListener("click", () => {
      this.#chosen = false;
      this.#wokeFromDimming = true;
    });
  }

  /**
   * @param {{dimmed: boolean, needsEyes: string | false, busy: boolean}} room `needsEyes` names whatever is to be
   *   looked at, so that each new thing wakes the screen once. `busy` if they are writing or reading
   */
  draw({ dimmed, needsEyes, busy }) {
    if (needsEyes && needsEyes !== this.#lastCall) this.#chosen = false;
    this.#lastCall = needsEyes;
    if (!dimmed) this.#wokeFromDimming = false;
    const dark = this.#chosen || (dimmed && !this.#wokeFromDimming && !needsEyes && !busy);
    if (dark === this.#veil.classList.contains("down")) return;

    const hadFocus = document.activeElement === (dark ? this.#button : this.#veil);
    this.#veil.classList.toggle("down", dark);
    this.#veil.inert = !dark;
    // The words stay readable to a screen reader; only the controls under the veil are put out of reach.
    for (const controls of ["#sheet", "footer"]) find(controls).inert = dark;
    if (hadFocus) (dark ? this.#veil : this.#button).focus();
  }
}

// A near-black screen for closed eyes, by this person's tap or the facilitator's.

import { find } from "../../shared/dom.js";

export class Darkness {
  #veil = find("#veil");
  #button = find("#eyes-closed");
  #chosen = false;
  #wokeFromDimming = false;
  #wasNeeded = false;

  constructor() {
    this.#button.addEventListener("click", () => {
      this.#chosen = true;
    });
    this.#veil.addEventListener("click", () => {
      this.#chosen = false;
      this.#wokeFromDimming = true;
    });
  }

  /** @param {{dimmed: boolean, needsEyes: boolean, busy: boolean}} room `busy` if they are writing or reading */
  draw({ dimmed, needsEyes, busy }) {
    if (needsEyes && !this.#wasNeeded) this.#chosen = false;
    this.#wasNeeded = needsEyes;
    if (!dimmed) this.#wokeFromDimming = false;
    const dark = this.#chosen || (dimmed && !this.#wokeFromDimming && !needsEyes && !busy);
    if (dark === this.#veil.classList.contains("down")) return;

    const hadFocus = document.activeElement === (dark ? this.#button : this.#veil);
    this.#veil.classList.toggle("down", dark);
    this.#veil.inert = !dark;
    // The words stay readable to a screen reader; only the controls under the veil are put out of reach.
    for (const controls of ["#cards", "footer"]) find(controls).inert = dark;
    if (hadFocus) (dark ? this.#veil : this.#button).focus();
  }
}

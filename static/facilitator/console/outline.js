// The outline: shows where the room is, and jumps to any step.

import { find, findAll } from "../../shared/dom.js";

export class Outline {
  #list = find("#outline");
  #buttons = findAll("button", this.#list);
  #drawn = "";

  /** @param {(step: number) => void} goTo */
  constructor(goTo) {
    this.#buttons.forEach((button, step) => {
      button.addEventListener("click", () => goTo(step));
    });
  }

  /**
   * @param {boolean} started
   * @param {number | undefined} current
   */
  draw(started, current) {
    if (this.#drawn === `${started} ${current}`) return;
    this.#drawn = `${started} ${current}`;
    this.#buttons.forEach((button, step) => {
      button.toggleAttribute("disabled", !started);
      button.setAttribute("aria-current", step === current ? "step" : "false");
      // Not scrollIntoView, which on a phone would scroll the words out of sight.
      if (step === current) this.#list.scrollTop = button.offsetTop - this.#list.clientHeight / 3;
    });
  }
}

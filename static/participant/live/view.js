// Sets the phone's scroll position when the room moves to another step.

import { find } from "../../shared/dom.js";

const SHORTEST_STAGE = 56;

export class View {
  #sheet = find("#sheet");
  #stage = find("#stage");
  #moment = "";

  /**
   * Each new step starts in view, but a box that is being typed in stays where it is.
   * @param {string} moment anything that changes when the room moves
   * @param {HTMLElement | null} typingIn
   * @param {() => void} draw
   */
  around(moment, typingIn, draw) {
    if (moment === this.#moment) return draw();
    this.#moment = moment;
    const top = () => typingIn?.getBoundingClientRect().top ?? 0;
    const before = top();
    const height = typingIn && this.#stage.offsetHeight;
    this.#setStageHeight(height);
    draw();
    // The box's own question has just appeared above it. The words make room, so that it is not scrolled away.
    if (height) this.#setStageHeight(Math.min(height, Math.max(SHORTEST_STAGE, height - (top() - before))));
    this.#sheet.scrollTop = typingIn ? this.#sheet.scrollTop + top() - before : 0;
    if (!typingIn) scrollTo(0, 0);
  }

  /** @param {number | null} height */
  #setStageHeight(height) {
    this.#stage.style.minHeight = this.#stage.style.maxHeight = height ? `${height}px` : "";
  }
}

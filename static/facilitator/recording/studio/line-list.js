// Every step that is read aloud, each to be listened to or read again.

import { find, showWhen } from "../../../shared/dom.js";
import { tell } from "../../page.js";
import { _ } from "../../wording.js";

export class LineList {
  #audio = new Audio();
  #playing = "";
  #takes;
  #rows;

  /**
   * @param {Line[]} lines
   * @param {import("./takes.js").Takes} takes
   * @param {(key: string) => void} read
   */
  constructor(lines, takes, read) {
    this.#takes = takes;
    const { content } = find("#line", HTMLTemplateElement);
    this.#rows = lines.map(({ key, text }) => {
      const row = find("li", HTMLElement, document.importNode(content, true));
      Object.assign(find(".words", HTMLElement, row), { id: `words-${key}`, textContent: text });
      for (const button of row.querySelectorAll("button")) {
        button.setAttribute("aria-describedby", `words-${key}`);
        button.onclick = () => (button.name === "read" ? read(key) : this.play(key === this.#playing ? "" : key));
      }
      return { key, row };
    });
    find("#lines").append(...this.#rows.map(({ row }) => row));
    this.#audio.addEventListener("ended", () => this.play(""));
    this.#audio.addEventListener("error", () => {
      tell(_("That take could not be played."));
      this.play("");
    });
  }

  /** @param {string} key of a take, or empty for silence */
  play(key) {
    this.#playing = key;
    this.#audio.pause();
    if (key) {
      this.#audio.src = this.#takes.addressOf(key);
      this.#audio.play().catch(() => {}); // The `error` event reports a failure.
    }
    this.draw();
  }

  draw() {
    for (const { key, row } of this.#rows)
      showWhen(row, this.#takes.stateOf(key), key === this.#playing ? "playing" : "silent");
  }
}

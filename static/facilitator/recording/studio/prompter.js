// Reading aloud: one step on the screen at a time, and a take for each press of Next.

import { find, setText } from "../../../shared/dom.js";
import { TAKE_MINUTES } from "../../../shared/generated/bounds.js";
import { _ } from "../../wording.js";

const LAST_SYLLABLE_MS = 200; // People press Next as they finish, and sound arrives a little late.
const SHORTEST_TAKE_MS = 500; // Anything quicker is a double press.

/** @typedef {import("./microphone.js").Microphone} Microphone */
/** @typedef {Line & {number: number}} NumberedLine */

export class Prompter {
  #dialog = find("#prompter", HTMLDialogElement);
  /** @type {Microphone | null} */
  #microphone = null;
  /** @type {NumberedLine[]} */
  #toRead = [];
  #began = 0;
  #isCutting = false;
  #steps;
  #listener;

  /**
   * @param {number} steps in the whole script
   * @param {{onTake(key: string, heard: ReturnType<Microphone["cut"]>): void, onStop(why?: string): void}} listener
   */
  constructor(steps, listener) {
    this.#steps = steps;
    this.#listener = listener;
    find("#next").addEventListener("click", () => this.#next());
    find("#again").addEventListener("click", () => this.#again());
    find("#stop").addEventListener("click", () => this.stop());
    this.#dialog.addEventListener("close", () => this.#dialog.open || this.stop());
    addEventListener("keydown", (event) => this.#microphone && this.#onKey(event));
    addEventListener("pagehide", () => this.stop());
  }

  /**
   * @param {Microphone} microphone
   * @param {NumberedLine[]} lines
   */
  read(microphone, lines) {
    [this.#microphone, this.#toRead] = [microphone, lines];
    this.#dialog.showModal();
    this.#show();
    this.#watch(microphone);
  }

  /** @param {string} [why] */
  stop(why) {
    if (!this.#microphone) return;
    if (this.#isCutting) this.#keep(this.#microphone);
    this.#microphone.close();
    this.#microphone = null;
    this.#dialog.close();
    this.#listener.onStop(why);
  }

  #next() {
    const microphone = this.#microphone;
    if (!microphone || this.#isCutting || performance.now() - this.#began < SHORTEST_TAKE_MS) return;
    this.#isCutting = true;
    setTimeout(() => {
      if (microphone !== this.#microphone) return;
      this.#keep(microphone);
      if (this.#toRead.length) this.#show();
      else this.stop();
    }, LAST_SYLLABLE_MS);
  }

  /** @param {Microphone} microphone */
  #keep(microphone) {
    const [{ key }, ...rest] = this.#toRead;
    [this.#toRead, this.#isCutting] = [rest, false];
    this.#listener.onTake(key, microphone.cut());
  }

  #again() {
    if (this.#isCutting) return;
    this.#microphone?.cut();
    this.#show();
    find("#words").animate({ opacity: [0, 1] }, 400);
  }

  #show() {
    const [{ number, text, then }, ...rest] = this.#toRead;
    setText(find("#place"), _("Step %(number)s of %(steps)s", { number, steps: this.#steps }));
    setText(find("#words"), text);
    setText(find("#then"), then.length ? _("Put in for you: %(cues)s", { cues: then.join(", ") }) : "");
    setText(find("#next"), rest.length ? _("Next") : _("Done"));
    find("#to-read").scrollTop = 0;
    find("#to-read").focus();
    this.#began = performance.now();
  }

  /** @param {Microphone} microphone */
  #watch(microphone) {
    if (microphone !== this.#microphone) return;
    find("#level", HTMLProgressElement).value = microphone.level;
    if (performance.now() - this.#began > TAKE_MINUTES * 60_000)
      this.stop(
        _("The microphone was switched off, since one step can take up to %(minutes)s minutes.", {
          minutes: TAKE_MINUTES,
        }),
      );
    setTimeout(() => this.#watch(microphone), 50);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { key, target, repeat } = event;
    const isForward =
      ["ArrowRight", "PageDown"].includes(key) || (key === " " && !(target instanceof HTMLButtonElement));
    if (!(isForward || ["ArrowLeft", "PageUp"].includes(key)) || event.altKey || event.metaKey) return;
    event.preventDefault();
    if (repeat) return;
    if (isForward) this.#next();
    else this.#again();
  }
}

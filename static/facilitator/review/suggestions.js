// Asking for one question's suggested themes, with the download that they need the first time.

import { find, setText, showWhen } from "../../shared/dom.js";
import { call, Refused } from "../api.js";
import { _ } from "../wording.js";

const PROGRESS_EVERY_MS = 300;
const FIRST_SORTING = _(
  "This is a first sorting. Cards that are not in English may be put together whatever they say.",
);
const BY_HAND = _("You can still group the cards yourself.");

export class Suggestions {
  #panel;
  #suggest;
  #busy = false;

  /**
   * @param {HTMLElement} section
   * @param {() => Promise<number>} suggest gives how many themes were found
   */
  constructor(section, suggest) {
    this.#panel = find(".suggesting", HTMLElement, section);
    this.#suggest = suggest;
    find("[name=suggest]", HTMLElement, section).onclick = () => this.#attempt(() => this.#look());
    find("[name=download]", HTMLElement, section).onclick = () => {
      find("[name=suggest]", HTMLElement, section).focus({ preventScroll: true }); // This button is about to go.
      this.#attempt(() => this.#download());
    };
  }

  /** @param {() => Promise<void>} work */
  async #attempt(work) {
    if (this.#busy) return;
    this.#busy = true;
    try {
      await work();
    } catch (problem) {
      if (!(problem instanceof Refused)) throw problem;
      if (problem.canDownload) this.#say(`${problem.message} ${_("No reflection leaves this computer.")}`, "offer");
      else this.#say(problem.error === "no_model" ? `${problem.message} ${BY_HAND}` : problem.message);
    } finally {
      this.#busy = false;
    }
  }

  async #look() {
    this.#say(_("Looking for themes…"));
    this.#panel.scrollIntoView({ block: "nearest" }); // Its button is in a bar that follows the scrolling.
    this.#say(
      (await this.#suggest()) ? FIRST_SORTING : `${_("The ungrouped cards have too little in common.")} ${BY_HAND}`,
    );
  }

  async #download() {
    /** @type {JobStatus} */
    let download = await call("POST", "/api/model");
    while (download.state !== "idle" && download.state !== "failed") {
      this.#say(_("Downloading. You can go on reading meanwhile."), "downloading");
      find("progress", HTMLProgressElement, this.#panel).value = download.share ?? 0;
      await new Promise((resolve) => setTimeout(resolve, PROGRESS_EVERY_MS));
      download = await call("GET", "/api/model");
    }
    if (download.state === "failed") this.#say(`${download.why} ${BY_HAND}`, "offer");
    else await this.#look();
  }

  /**
   * @param {string} text
   * @param {"offer" | "downloading"} [state]
   */
  #say(text, state) {
    this.#panel.hidden = !text;
    setText(find("p", HTMLElement, this.#panel), text);
    showWhen(this.#panel, state);
  }
}

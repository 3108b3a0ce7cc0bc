// The downloads at the end of a class. The person's journal and scores are added to the handout here, on the phone.

import { find, make, showWhen } from "../../shared/dom.js";
import { OwnScores } from "../answering/own-scores.js";

const SPREAD_MS = 5000;
const PATIENCE_MS = 10_000;

export class TakeHome {
  #panel = find("#take-home");
  #address;
  #notebook;
  #state = "";
  #offer = "";
  #handout = "";
  #isCurrent = false;
  #isSaving = false;

  /**
   * @param {string} code
   * @param {import("../answering/notebook.js").Notebook} notebook
   */
  constructor(code, notebook) {
    this.#address = `/r/${code}/take-home`;
    this.#notebook = notebook;
    find("#save-practice").addEventListener("click", () => this.#save());
    find("#clear-words").addEventListener("click", () => {
      notebook.clearWritten();
      location.reload();
    });
  }

  /** @param {string} state */
  draw(state) {
    const offered = state === "finished" || state === "ended";
    // Fetched ahead, as the laptop may soon be shut, but not by a whole room in the same instant.
    if (offered && state !== this.#state) {
      setTimeout(() => this.#showOffer(), (Math.random() * SPREAD_MS) / 5);
      setTimeout(() => this.#fetchHandout(), Math.random() * SPREAD_MS);
      this.#isCurrent = false;
    }
    this.#state = state;
    this.#panel.hidden = !offered;
    find("#offer-clear").hidden = !(offered || state === "deleted") || !this.#notebook.written.length;
  }

  /** @param {string} path */
  async #get(path) {
    const giveUp = new AbortController();
    const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
    const headers = { "X-Room-Pass": this.#notebook.welcome?.pass ?? "" };
    const response = await fetch(this.#address + path, { headers, credentials: "omit", signal: giveUp.signal });
    clearTimeout(timer);
    return response.ok ? response : Promise.reject();
  }

  async #showOffer() {
    try {
      const { html } = await (await this.#get("/offer")).json();
      if (html !== this.#offer) find("#offer").innerHTML = this.#offer = html; // The server has escaped it.
    } catch {
      if (!this.#panel.hidden) setTimeout(() => this.#showOffer(), SPREAD_MS);
    }
  }

  /** Fetches the handout. If that fails, any earlier copy is kept. */
  async #fetchHandout() {
    if (this.#isCurrent) return;
    try {
      this.#handout = await (await this.#get("")).text();
      this.#isCurrent = true;
    } catch {}
  }

  async #save() {
    if (this.#isSaving) return;
    this.#isSaving = true;
    await this.#fetchHandout();
    this.#isSaving = false;
    const page = this.#handout;
    showWhen(this.#panel, page ? "saved" : "failed");
    if (!page) return;
    const { written, steps } = this.#notebook;
    const entries = written.flatMap(({ step, asked, text, onlyHere }) => {
      const words =
        steps[step].kind === "scale" ? new OwnScores(step, steps[step], this.#notebook).inWords : onlyHere && text;
      if (!words) return [];
      return [make("h3", { dir: "auto" }, asked), make("blockquote", { className: "reflection", dir: "auto" }, words)];
    });
    const file = page.replace("<!--journal-->", () => entries.map(({ outerHTML }) => outerHTML).join(""));
    const href = URL.createObjectURL(new Blob([file], { type: "text/html" }));
    make("a", { href, download: `${this.#notebook.welcome?.title}.html` }).click();
  }
}

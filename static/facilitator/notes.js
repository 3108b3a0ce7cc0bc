// The facilitator's notes, words for the sponsor, homework and prompts: saved as they are typed, and never over a newer version.

import { find, make, pageData, setText, showWhen } from "../shared/dom.js";
import { call, RETRY_MS, Refused } from "./api.js";
import { Draft } from "./draft.js";
import { tell } from "./page.js";
import { _ } from "./wording.js";

const TYPING_PAUSE_MS = 400;

export class Notes {
  #api;
  #audience;
  #box;
  #panel;
  #draft;
  #timer = 0;
  /** @type {Set<Versioned["version"]>} versions that this tab has replaced, which a page fetched just before may still show */
  #replaced = new Set();
  #lastSave = Promise.resolve();
  /** @type {Refused | null} */
  #problem = null;

  /**
   * @param {string} api the address of what the notes belong to
   * @param {"private" | "sponsor" | "homework" | "prompts"} audience
   */
  constructor(api, audience) {
    this.#api = api;
    this.#audience = audience;
    this.#panel = find(`#${audience}-notes`);
    this.#box = find("textarea", HTMLTextAreaElement, this.#panel);
    const name = audience === "private" ? "notes" : audience;
    this.#draft = new Draft(`${name}:${api}`, pageData(`#${audience}-notes script`));
    this.#box.value = this.#draft.text;
    this.#box.readOnly = false; // Read-only until now, as loading the draft would overwrite any typing.
    this.#box.addEventListener("input", () => {
      this.#draft.text = this.#box.value;
      this.#saveAfter(TYPING_PAUSE_MS);
    });
    this.#box.addEventListener("blur", () => this.save());
    this.#part("[name=keep-both]").addEventListener("click", () => this.#settle(true));
    this.#part("[name=keep-mine]").addEventListener("click", () => this.#settle(false));
    this.#part("[name=download]").addEventListener("click", () => {
      make("a", { href: URL.createObjectURL(new Blob([this.#draft.text])), download: `${_("Notes")}.txt` }).click();
    });
    if (this.#draft.unsaved) this.#saveAfter(0);
  }

  get unsaved() {
    return this.#draft.unsaved;
  }

  /**
   * Shows what another tab has saved, unless there are words here that would be lost.
   * @param {Document} fresh a newer copy of the page
   */
  catchUp(fresh) {
    const saved = JSON.parse(fresh.querySelector(`#${this.#audience}-notes script`)?.textContent ?? "null");
    if (!saved || this.#draft.unsaved || saved.version === this.#draft.version) return;
    if (this.#replaced.has(saved.version)) return;
    this.#draft.markSaved(saved);
    this.#box.value = this.#draft.text = saved.text;
  }

  discard() {
    this.#draft.discard();
  }

  /** @param {boolean} keepsBoth */
  #settle(keepsBoth) {
    const newer = this.#problem?.newer;
    if (!newer) return;
    const mine = this.#draft.text;
    // When the two versions are joined, the text that both start with is not repeated.
    const common = newer.text.startsWith(this.#draft.saved.text) ? this.#draft.saved.text : "";
    const added = mine.startsWith(common) ? mine.slice(common.length).trim() : mine;
    this.#draft.markSaved(newer);
    this.#box.value = this.#draft.text = keepsBoth ? `${newer.text}\n\n${added}`.trim() : mine;
    this.#problem = null;
    this.#saveAfter(0);
  }

  /** @param {number} delay */
  #saveAfter(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), delay);
    this.#draw();
  }

  save() {
    this.#lastSave = this.#lastSave.then(async () => {
      const { text, version, unsaved } = this.#draft;
      if (!unsaved) return;
      this.#draft.sent.add(text);
      try {
        const saved = await call("PUT", `${this.#api}/notes`, { notes: text, audience: this.#audience, version });
        this.#replaced.add(version);
        this.#draft.markSaved({ text, version: saved.version });
        this.#problem = null;
      } catch (problem) {
        if (!(problem instanceof Refused)) throw problem;
        if (problem.newer && this.#draft.sent.has(problem.newer.text)) {
          this.#draft.markSaved(problem.newer);
          return this.#saveAfter(0);
        }
        this.#problem = problem;
        if (!["stale", "not_found", "bad_request"].includes(problem.error)) this.#saveAfter(RETRY_MS);
      }
      this.#draw();
    });
    return this.#lastSave;
  }

  #draw() {
    const problem = this.#draft.unsaved ? this.#problem : null;
    setText(this.#part(".state"), `· ${this.#draft.unsaved ? _("not saved yet") : _("saved")}`);
    const isExplained = ["stale", "not_found"].includes(problem?.error ?? "");
    setText(this.#part(".problem"), isExplained ? "" : (problem?.message ?? ""));
    setText(this.#part(".newer"), problem?.newer?.text ?? "");
    showWhen(this.#panel, problem?.error);
  }

  /** @param {string} selector */
  #part(selector) {
    return find(selector, HTMLElement, this.#panel);
  }
}

/**
 * Makes links wait until the notes are saved, since exports and reports include them.
 * @param {Notes[]} fields
 */
export function saveBeforeLinks(fields) {
  const unsaved = () => fields.some((field) => field.unsaved);
  const hold = async (/** @type {Event} */ click) => {
    const link = click.target instanceof Element && click.target.closest("[data-holds-notes] a");
    if (!(link instanceof HTMLAnchorElement && click instanceof MouseEvent) || click.button > 1 || !unsaved()) return;
    click.preventDefault();
    await Promise.all(fields.map((field) => field.save()));
    if (unsaved()) tell(_("Your notes are not saved yet, so that would be without your latest words."));
    else open(link.href, click.button || click.ctrlKey || click.metaKey ? "_blank" : "_self");
  };
  for (const event of ["click", "auxclick"]) addEventListener(event, hold);
}

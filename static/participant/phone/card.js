// The form for one question or journal prompt.

import { find, findAll, make, showWhen } from "../../shared/dom.js";
import { actionsOf, isUnfinished, statusOf } from "./card-state.js";
import { isBlank } from "./notebook.js";
import { fillInPromises } from "./promises.js";

const SAFE_MINIMUM = 3;
const SETTLED = ["sent", "kept", "sending", "retrying", "disk_full", "withdrawing"];

export class Card {
  worthShowing = false;
  #index;
  #step;
  #notebook;
  #outbox;
  #box;
  /** @type {number | undefined} where the room was when this card was last unfinished */
  #unfinishedAt;
  #shownPreview = "";

  /**
   * @param {number} index
   * @param {Step} step
   * @param {import("./notebook.js").Notebook} notebook
   * @param {import("./outbox.js").Outbox} outbox
   */
  constructor(index, step, notebook, outbox) {
    this.#index = index;
    this.#step = step;
    this.#notebook = notebook;
    this.#outbox = outbox;
    const template = find("#card", HTMLTemplateElement).content;
    this.form = find("form", HTMLFormElement, document.importNode(template, true));
    this.#box = find("textarea", HTMLTextAreaElement, this.form);
    this.#fillIn();
    this.#listen();
    outbox.resume(index);
  }

  /** @param {{step: number | undefined, reached: boolean, closed: boolean, erased: boolean, showAll: boolean}} room */
  draw({ step, reached, closed, erased, showAll }) {
    const entry = this.#entry;
    if (erased && entry.queued) this.#update({ queued: undefined });
    const status = statusOf(entry, { closed, erased, trouble: this.#outbox.trouble });
    const blank = isBlank(entry.draft);
    if (isUnfinished(entry)) this.#unfinishedAt = step;
    // A card sent late stays until the next step, so that its writer sees it confirmed.
    const justSent = status === "sent" && step !== undefined && step === this.#unfinishedAt;
    this.worthShowing = !blank || Boolean(entry.receipt) || (reached && !closed);
    const pinned = step === this.#index || (showAll && this.worthShowing);
    this.form.hidden = !(pinned || justSent || isUnfinished(entry));
    if (this.form.hidden) return;

    this.form.classList.toggle("current", step === this.#index);
    this.#showDraft(entry.draft);
    this.#box.readOnly = closed;
    for (const option of findAll("input", this.form)) option.toggleAttribute("disabled", closed);
    this.#part(".writing").hidden = closed ? blank : entry.setAside === "passed";
    this.#part(".share").hidden = closed || this.#step.kind !== "reflect";
    this.#drawWhoReads(closed);
    this.#drawPreview(closed ? undefined : entry.preview);
    showWhen(this.#part(".status"), status);
    const actions = actionsOf({ ...entry, draft: { ...entry.draft, share: this.#share } }, { closed, erased, pinned });
    showWhen(this.#part(".actions"), ...actions);
    for (const submit of findAll(".primary", this.form)) {
      submit.toggleAttribute("disabled", blank || SETTLED.includes(status));
    }
  }

  get #entry() {
    return this.#notebook.entry(this.#index);
  }

  get #share() {
    if (this.#step.kind === "poll") return undefined;
    return this.#step.kind === "journal" ? "phone" : (this.#entry.draft.share ?? "facilitator");
  }

  /**
   * The notebook is the truth, so that a second tab shows the same words and cannot write over them.
   * @param {import("./notebook.js").Content} draft
   */
  #showDraft({ text = "", choice }) {
    if (this.#box.value !== text) this.#box.value = text;
    for (const radio of /** @type {HTMLInputElement[]} */ (findAll("input", this.form))) {
      radio.checked = radio.value === (radio.name === "share" ? this.#share : String(choice));
    }
  }

  /** @param {boolean} closed */
  #drawWhoReads(closed) {
    const { minimum = SAFE_MINIMUM, delete_after_days: days = null } = this.#notebook.welcome ?? {};
    const leavesPhone = this.#share !== "phone";
    const notice = this.#part(".who-reads");
    notice.hidden = closed;
    showWhen(
      notice,
      this.#share ?? "poll",
      leavesPhone && minimum < SAFE_MINIMUM && "few",
      leavesPhone && !!days && "expiry",
    );
  }

  /** @param {import("./notebook.js").Entry["preview"]} preview */
  #drawPreview(preview) {
    const panel = this.#part(".preview");
    panel.hidden = !preview;
    if (this.#shownPreview === (preview?.text ?? "")) return;
    this.#shownPreview = preview?.text ?? "";
    if (!preview) return;
    this.#part(".preview blockquote").textContent = preview.text;
    const offers = this.#part(".kept-words");
    const offer = (/** @type {string} */ name) =>
      make(
        "button",
        { type: "button", onclick: () => this.#keepWord(name) },
        offers.dataset.label?.replace("{}", name) ?? "",
      );
    offers.replaceChildren(...preview.names.map(offer));
    panel.focus();
  }

  /** @param {string} word */
  #keepWord(word) {
    const { draft } = this.#entry;
    this.#update({ draft: { ...draft, keep: [...(draft.keep ?? []), word] } });
    this.#outbox.queue(this.#index, "preview");
  }

  #fillIn() {
    const { text = "", options } = this.#step;
    this.#part("h2").textContent = text;
    const choices = this.#part(".options");
    for (const [choice, option] of (options ?? []).entries()) {
      const radio = make("input", { type: "radio", name: "choice", value: choice });
      choices.append(make("label", { className: "choice", dir: "auto" }, radio, option));
    }
    (options ? choices : this.#box).setAttribute("aria-label", text);
    (options ? this.#box : choices).remove();
    if (this.#notebook.welcome) fillInPromises(this.form, this.#notebook.welcome);
  }

  #listen() {
    this.form.addEventListener("input", ({ target }) => {
      const values = new FormData(this.form);
      const written = { text: this.#box.value, share: String(values.get("share")), keep: this.#entry.draft.keep };
      const draft = this.#step.options ? { choice: Number(values.get("choice")) } : written;
      this.#update({ draft, refused: undefined, setAside: undefined, preview: undefined });
      if (target !== this.#box) this.#outbox.narrow(this.#index);
    });
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      const { preview } = this.#entry;
      if (this.#share !== "phone") this.#outbox.queue(this.#index, this.#step.options || preview ? "send" : "preview");
      else this.#update({ setAside: "kept" });
    });
    for (const button of findAll("[name=pass]", this.form)) {
      button.addEventListener("click", () => this.#update({ setAside: "passed", preview: undefined }));
    }
    this.#part("[name=reopen]").addEventListener("click", () => this.#update({ setAside: undefined }));
    this.#part("[name=withdraw]").addEventListener("click", () => this.#outbox.queue(this.#index, "withdraw"));
  }

  /** @param {Partial<import("./notebook.js").Entry>} changes */
  #update(changes) {
    this.#notebook.update(this.#index, changes);
  }

  /** @param {string} selector */
  #part(selector) {
    return find(selector, HTMLElement, this.form);
  }
}

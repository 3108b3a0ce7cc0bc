// The form for one question or journal prompt.

import { find, findAll, make, showWhen } from "../../shared/dom.js";
import { kindOf } from "../../shared/steps.js";
import { actionsOf, isUnfinished, statusOf } from "./card-state.js";
import { isBlank } from "./notebook.js";
import { fillInPromises } from "./promises.js";

const SAFE_MINIMUM = 3;
const SETTLED = ["sent", "kept", "sending", "retrying", "disk_full", "withdrawing"];

export class Card {
  worthShowing = false;
  #index;
  #goesTo;
  #notebook;
  #outbox;
  #field;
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
    const { answer } = kindOf(step);
    if (!answer) throw new Error(`A ${step.kind} step takes no answer`);
    this.#goesTo = answer.goesTo;
    this.#field = answer.field(step);
    this.#notebook = notebook;
    this.#outbox = outbox;
    const template = find("#card", HTMLTemplateElement).content;
    this.form = find("form", HTMLFormElement, document.importNode(template, true));
    this.#part("h2").textContent = step.text ?? "";
    this.#part(".writing").prepend(this.#field.element);
    if (notebook.welcome) fillInPromises(this.form, notebook.welcome);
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
    // The notebook is the truth, so that a second tab shows the same words and cannot write over them.
    this.#field.show(entry.draft, closed);
    for (const radio of /** @type {HTMLInputElement[]} */ (findAll("[name=share]", this.form))) {
      radio.checked = radio.value === this.#share;
    }
    this.#part(".writing").hidden = closed ? blank : entry.setAside === "passed";
    this.#part(".share").hidden = closed || this.#goesTo !== "chosen";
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
    if (this.#goesTo === "totals") return undefined;
    return this.#goesTo === "phone" ? "phone" : (this.#entry.draft.share ?? "facilitator");
  }

  /** @param {boolean} closed */
  #drawWhoReads(closed) {
    const { minimum = SAFE_MINIMUM, delete_after_days: days = null } = this.#notebook.welcome ?? {};
    const leavesPhone = this.#share !== "phone";
    const notice = this.#part(".who-reads");
    notice.hidden = closed;
    showWhen(
      notice,
      this.#share ?? "totals",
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

  #listen() {
    this.form.addEventListener("input", ({ target }) => {
      const share = this.#share && String(new FormData(this.form).get("share"));
      const draft = { ...this.#field.read(), share, keep: this.#entry.draft.keep };
      this.#update({ draft, refused: undefined, setAside: undefined, preview: undefined });
      if (target !== this.#field.element) this.#outbox.narrow(this.#index);
    });
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      const { preview } = this.#entry;
      if (this.#share !== "phone") this.#outbox.queue(this.#index, !this.#share || preview ? "send" : "preview");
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

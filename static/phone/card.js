// The form for one question or journal prompt.

import { find, findAll, make, showWhen } from "../shared/dom.js";
import { isBlank, same } from "./notebook.js";

const SAFE_MINIMUM = 3;

export class Card {
  #index;
  #step;
  #notebook;
  #outbox;
  #box;
  /** @type {number | undefined} where the room was when this card was last unfinished */
  #unfinishedAt;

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

  /** @param {{step: number | undefined, reached: boolean, closed: boolean, showAll: boolean}} room */
  draw({ step, reached, closed, showAll }) {
    const current = step === this.#index;
    const entry = this.#notebook.entry(this.#index);
    const status = this.#status(entry, closed);
    const blank = isBlank(entry.draft);
    const unfinished = !blank && !entry.setAside && !same(entry.draft, entry.sent);
    this.worthShowing = !blank || (reached && !closed);
    if (unfinished) this.#unfinishedAt = step;
    // A card sent late stays until the next step, so that its writer sees it confirmed.
    const justSent = status === "sent" && step !== undefined && step === this.#unfinishedAt;
    this.form.hidden = !(current || unfinished || justSent || (showAll && this.worthShowing));
    if (this.form.hidden) return;

    this.form.classList.toggle("current", current);
    this.#box.readOnly = closed;
    for (const option of findAll("input", this.form)) option.toggleAttribute("disabled", closed);
    const passed = entry.setAside === "passed" && !closed;
    this.#part(".writing").hidden = passed || (closed && blank);
    this.#part(".who-reads").hidden = closed;
    showWhen(this.#part(".status"), status);

    const submit = this.#step.kind === "journal" ? "keep" : "send";
    const canSubmit = !closed && !passed;
    const canPass = !closed && !entry.sent && !entry.queued && !entry.setAside;
    const canPutAway = closed && unfinished && !current && !showAll;
    showWhen(
      this.#part(".actions"),
      canSubmit && submit,
      canPass && "pass",
      canPutAway && "put-away",
      passed && "reopen",
    );
    const settled = ["sent", "kept", "sending", "retrying"].includes(status);
    this.#part(`[data-when="${submit}"]`).toggleAttribute("disabled", blank || settled);
  }

  /**
   * @param {import("./notebook.js").Entry} entry
   * @param {boolean} closed
   */
  #status({ draft, queued, sent, refused, setAside }, closed) {
    if (queued && same(draft, queued)) return this.#outbox.struggling ? "retrying" : "sending";
    if (sent && same(draft, sent)) return closed ? "closed-sent" : "sent";
    if (closed || refused === "not_open") return isBlank(draft) ? "closed" : "closed-unsent";
    if (refused) return refused === "too_large" ? refused : "refused";
    return setAside ?? (sent ? "changed" : "");
  }

  #fillIn() {
    const { kind, text = "", options } = this.#step;
    const { draft } = this.#notebook.entry(this.#index);
    const minimum = this.#notebook.welcome?.minimum ?? SAFE_MINIMUM;
    this.#part("h2").textContent = text;
    this.#box.value = draft.text ?? "";
    const choices = this.#part(".options");
    choices.append(
      ...(options ?? []).map((option, choice) =>
        make(
          "label",
          { className: "choice", dir: "auto" },
          make("input", {
            type: "radio",
            name: "choice",
            value: String(choice),
            checked: draft.choice === choice,
          }),
          option,
        ),
      ),
    );
    (options ? choices : this.#box).setAttribute("aria-label", text);
    (options ? this.#box : choices).remove();
    showWhen(this.#part(".who-reads"), kind, kind !== "journal" && minimum < SAFE_MINIMUM && "few");
    for (const blank of findAll(".who-reads b", this.form)) blank.textContent = String(minimum);
  }

  #listen() {
    /** @param {Partial<import("./notebook.js").Entry>} changes */
    const update = (changes) => this.#notebook.update(this.#index, changes);
    this.form.addEventListener("input", () => {
      const choice = new FormData(this.form).get("choice");
      const draft = this.#step.options ? { choice: Number(choice) } : { text: this.#box.value };
      update({ draft, refused: undefined, setAside: undefined });
    });
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.#step.kind === "journal") update({ setAside: "kept" });
      else this.#outbox.send(this.#index);
    });
    for (const button of findAll("[name=pass]", this.form)) {
      button.addEventListener("click", () => update({ setAside: "passed" }));
    }
    this.#part("[name=reopen]").addEventListener("click", () => update({ setAside: undefined }));
  }

  /** @param {string} selector */
  #part(selector) {
    return find(selector, HTMLElement, this.form);
  }
}

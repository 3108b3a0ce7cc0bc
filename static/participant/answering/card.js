// The form for one question or journal prompt.

import { find, findAll, showWhen } from "../../shared/dom.js";
import { kindOf } from "../../shared/steps.js";
import { canChooseWords, isBlank, isComplete, isWaiting, mayBeStored, statusOf } from "./answer.js";
import { OwnScores } from "./own-scores.js";
import { StoredWords } from "./stored-words.js";

const SAFE_MINIMUM = 3;
const NEWS_MS = 30_000;
const SETTLED = ["sent", "kept", "sending", "retrying", "disk_full"];

export class Card {
  /** Whether the writer has done anything here since the room last moved. */
  touched = false;
  #index;
  #goesTo;
  #field;
  #storedWords;
  #ownScores;
  #notebook;
  #outbox;
  #closed = false;
  #awaitsReply = false;
  #choosesWords = false;
  #newsUntil = 0;

  /**
   * @param {number} index
   * @param {Step} step
   * @param {import("./notebook.js").Notebook} notebook
   * @param {import("./outbox.js").Outbox} outbox
   */
  constructor(index, step, notebook, outbox) {
    const { answer } = kindOf(step);
    if (!answer) throw new Error(`A ${step.kind} step takes no answer`);
    this.#index = index;
    this.#goesTo = answer.goesTo;
    this.#field = answer.field(step);
    this.#notebook = notebook;
    this.#outbox = outbox;
    this.form = find("form", HTMLFormElement, document.importNode(find("#card", HTMLTemplateElement).content, true));
    this.#storedWords = new StoredWords(this.#part("blockquote"), (tap) => this.#tell(tap));
    this.#part("h2").textContent = step.text ?? "";
    this.#ownScores = step.kind === "scale" ? new OwnScores(index, step, notebook) : null;
    this.#part(".writing").prepend(this.#field.element, this.#ownScores?.element ?? "");
    if (notebook.welcome) fillInPromises(this.form, notebook.welcome);
    this.#listen();
  }

  get answer() {
    return this.#notebook.answer(this.#index);
  }

  /** Whether it was held up and has only just been delivered. Ask at every drawing, so that no delay is missed. */
  staysAsNews() {
    const isHeldUp = isWaiting(this.answer) && this.#outbox.trouble;
    if (isHeldUp || (this.#newsUntil && document.hidden)) this.#newsUntil = Date.now() + NEWS_MS;
    if (Date.now() >= this.#newsUntil) this.#newsUntil = 0;
    return this.#newsUntil > 0;
  }

  /** The box, if the cursor is in it. */
  get typingIn() {
    return document.activeElement === this.#field.element ? this.#field.element : null;
  }

  /** @param {{closed: boolean, pinned: boolean, explains: boolean}} place `pinned` if it cannot be put away */
  draw({ closed, pinned, explains }) {
    const { answer } = this;
    const { draft, stored, aside } = answer;
    const status = statusOf(answer, { closed, trouble: this.#outbox.trouble });
    this.#closed = closed;

    // Always drawn from the notebook, so that a second tab shows the same words and cannot overwrite them.
    this.#field.show(draft, closed);
    this.#ownScores?.draw(closed);
    for (const radio of /** @type {HTMLInputElement[]} */ (findAll("[name=share]", this.form))) {
      radio.checked = radio.value === this.#share;
    }
    const isPlainWord = this.#goesTo === "cloud" && stored?.text === draft.text?.trim();
    const showsStored = Boolean(stored?.text) && answer.wish !== "withdraw" && !isPlainWord;
    const isFolded = closed && stored?.text === draft.text && !this.#choosesWords;
    const tappable = !showsStored || !canChooseWords(answer) ? "" : closed ? "hide" : "all";
    this.#part(".writing").hidden = aside === "cleared" || (closed ? isBlank(draft) : aside === "passed");
    this.#part(".share").hidden = closed || this.#goesTo !== "chosen";
    this.#part(".stored").hidden = !showsStored || isFolded;
    this.#storedWords.draw(showsStored ? stored : {}, tappable);
    showWhen(this.#part(".stored"), tappable, tappable === "all" && Boolean(answer.undo?.length) && "undo");
    this.#drawWhoReads(closed || showsStored, explains);
    showWhen(this.#part(".status"), status);
    showWhen(this.#part(".actions"), ...this.#actions(answer, pinned), isFolded && tappable && "choose-words");
    for (const submit of findAll(".primary", this.form)) {
      submit.toggleAttribute("disabled", !isComplete(draft) || SETTLED.includes(status));
    }
    if (this.#awaitsReply && status !== "sending") {
      this.#awaitsReply = false;
      for (const part of [".actions", ".status"]) this.#part(part).scrollIntoView({ block: "nearest" });
    }
  }

  get #share() {
    if (this.#goesTo === "chosen") return this.answer.draft.share ?? "facilitator";
    return this.#goesTo === "phone" ? "phone" : undefined;
  }

  /**
   * @param {import("./answer.js").Answer} answer
   * @param {boolean} pinned
   */
  #actions(answer, pinned) {
    if (answer.aside === "cleared") return [];
    const isOut = answer.wish !== "withdraw" && (mayBeStored(answer) || Boolean(answer.wish));
    if (this.#closed) return [isOut && "withdraw", !pinned && "put-away"];
    if (answer.aside === "passed" && !isOut) return ["reopen"];
    return [isOut ? "withdraw" : !answer.aside && "pass", this.#share === "phone" ? "keep" : "send"];
  }

  /**
   * @param {boolean} hidden
   * @param {boolean} inFull
   */
  #drawWhoReads(hidden, inFull) {
    const { minimum = SAFE_MINIMUM, delete_after_days: days = null } = this.#notebook.welcome ?? {};
    const reader = this.#share ?? this.#goesTo;
    const more = inFull && reader !== "phone";
    this.#part(".who-reads").hidden = hidden;
    const lines = [more && minimum < SAFE_MINIMUM && "few", more && Boolean(days) && "expiry"];
    showWhen(this.#part(".who-reads"), inFull ? reader : `brief-${reader}`, ...lines);
  }

  #listen() {
    this.form.addEventListener("input", () => {
      const share = this.#share && String(new FormData(this.form).get("share"));
      this.#tell({ is: "edit", change: { ...this.#field.read(), ...this.#ownScores?.read(), share } });
    });
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#field.element.blur();
      this.#awaitsReply = true;
      this.#tell(this.#share === "phone" ? { is: "aside", as: "kept" } : { is: "send" });
    });
    /** @type {Record<string, () => void>} */
    const actions = {
      pass: () => this.#putAway(),
      reopen: () => this.#tell({ is: "aside" }),
      undo: () => this.#tell({ is: "undo" }),
      "choose-words": () => {
        this.#choosesWords = true;
      },
      withdraw: () => this.#withdraw(),
    };
    for (const button of findAll("button[name]", this.form)) {
      button.addEventListener("click", actions[button.getAttribute("name") ?? ""]);
    }
  }

  #putAway() {
    this.#field.element.blur();
    if (!this.answer.aside) this.#tell({ is: "aside", as: "passed" });
    this.touched = false;
    this.#newsUntil = 0;
  }

  /** Withdraws the answer. It asks first if the question has closed, since the answer cannot then be sent again. */
  #withdraw() {
    const withdraw = () => this.#tell({ is: "withdraw" });
    if (!this.#closed) return withdraw();
    find("#withdraw-for-good").onclick = withdraw;
    find("#withdraw", HTMLDialogElement).showModal();
  }

  /** @param {import("./answer.js").Happening} event */
  #tell(event) {
    this.touched = true;
    this.#outbox.tell(this.#index, event);
  }

  /** @param {string} selector */
  #part(selector) {
    return find(selector, HTMLElement, this.form);
  }
}

/**
 * Puts the room's own numbers into the sentences that say who reads what.
 * @param {HTMLElement} within whose `b` elements stand for the minimum, and `i` for how long the room is kept
 * @param {Welcome} welcome
 */
export function fillInPromises(within, { minimum, delete_after_days }) {
  const days = new Intl.NumberFormat(document.documentElement.lang, {
    style: "unit",
    unit: "day",
    unitDisplay: "long",
  });
  for (const blank of findAll("b", within)) blank.textContent = String(minimum);
  for (const blank of findAll("i", within)) blank.textContent = days.format(delete_after_days ?? 0);
}

// All the cards: which are in view, and in what order.

import { find } from "../../shared/dom.js";
import { isQuestion, kindOf } from "../../shared/steps.js";
import { isBlank, isUnfinished, mayBeStored } from "./answer.js";
import { Card } from "./card.js";
import { Outbox } from "./outbox.js";

export class Cards {
  anyInView = false;
  /** Whether a card is being written in, or has words that are not sent yet. */
  inUse = false;
  #notebook;
  #outbox;
  #otherOutboxes;
  /** @type {Map<number, Card>} */
  #cards = new Map();
  #button = find("#show-all");
  #showAll = false;
  #justOpened = false;
  /** @type {number | undefined} */
  #step;
  /** @type {number | undefined} the card at the top */
  #first;
  #isOver = false;

  /**
   * @param {import("./notebook.js").Notebook} notebook
   * @param {import("./notebook.js").Notebook[]} others of other rooms, which may have something left to send
   */
  constructor(notebook, others) {
    this.#notebook = notebook;
    this.#outbox = new Outbox(notebook);
    this.#otherOutboxes = others.map((other) => new Outbox(other));
    this.#button.addEventListener("click", () => {
      this.#showAll = !this.#showAll;
      this.#button.setAttribute("aria-expanded", String(this.#showAll));
      this.#justOpened = this.#showAll;
    });
  }

  /** The box that the cursor is in. */
  get typingIn() {
    return [...this.#cards.values()].find((card) => card.typingIn)?.typingIn ?? null;
  }

  /**
   * @param {Step[]} steps
   * @param {Partial<Pick<Snapshot, "open" | "closed" | "erased" | "detour">> & {step?: number, state: string}} room
   */
  draw(steps, { step, state, open = [], closed = [], erased = [], detour }) {
    this.#follow(step);
    const over = ["finished", "ended", "deleted"].includes(state);
    // Someone who came late, or whose phone slept, is offered the newest question that they missed.
    const missed = open.filter((index) => !this.#hasMet(index)).pop();
    let moreToShow = false;
    this.anyInView = this.inUse = false;
    for (const [index, asked] of steps.entries()) {
      if (!kindOf(asked).answer) continue;
      const isNew = !this.#cards.has(index);
      const card = this.#cards.get(index) ?? this.#add(index, asked);
      const isGone = isQuestion(asked) && (erased.includes(index) || state === "deleted");
      if (isGone && (mayBeStored(card.answer) || card.answer.wish)) this.#notebook.apply(index, { is: "erased" });
      if (index === step && !card.answer.seen && !document.hidden) this.#notebook.apply(index, { is: "seen" });

      const { answer } = card;
      const isClosed = isGone || closed.includes(index);
      const isOffered = isQuestion(asked) ? open.includes(index) : state === "finished" || answer.seen;
      const hasAnything = !isBlank(answer.draft) || mayBeStored(answer);
      const worthShowing = answer.aside !== "cleared" && (hasAnything || Boolean(isOffered));
      const pinned = index === step || ((this.#showAll || over) && worthShowing);
      const inUse = Boolean(card.typingIn) || isUnfinished(answer);
      // A card stays until the room next moves, so that its writer can see whether it was sent.
      const wantsEyes = card.staysAsNews() || inUse;
      card.touched ||= wantsEyes;
      // Settled as the script ends, so that no card moves while it is being used.
      if (over !== this.#isOver || isNew) card.form.classList.toggle("unsent", over && wantsEyes);
      // Grounding gets the whole screen, except for a card that is being typed in.
      const lingers = detour?.grounding ? card.typingIn : card.touched || index === missed;
      card.form.hidden = !(pinned || lingers);
      card.form.classList.toggle("first", index === this.#first);
      card.form.classList.toggle("current", index === this.#first && index === step);
      moreToShow ||= worthShowing && card.form.hidden;
      this.inUse ||= inUse;
      this.anyInView ||= !card.form.hidden;
      if (card.form.hidden) continue;
      const explains = isQuestion(asked) && this.#notebook.explainsPrivacyAt(index);
      card.draw({ closed: isClosed, pinned, explains });
    }
    this.#isOver = over;
    this.#button.hidden = over || !(this.#showAll || moreToShow);
    for (const outbox of [this.#outbox, ...this.#otherOutboxes]) outbox.flush();
  }

  /** Brings the earlier answers into view, if they have just been asked for. Call this once the page is laid out. */
  scrollToEarlier() {
    if (!this.#justOpened) return;
    this.#justOpened = false;
    document.querySelector(".card:not(.first, [hidden])")?.scrollIntoView({ block: "start" });
  }

  /** Takes every card off the page, with whatever its fields hold. The next `draw` makes them afresh. */
  forget() {
    for (const { form } of this.#cards.values()) form.remove();
    this.#cards.clear();
  }

  /** @param {number | undefined} step */
  #follow(step) {
    if (step === this.#step) return;
    this.#step = this.#first = step;
    for (const [index, card] of this.#cards) {
      card.touched = false;
      if (card.typingIn) this.#first = index;
    }
  }

  /** @param {number} index */
  #hasMet(index) {
    const { seen, aside, draft, stored } = this.#notebook.answer(index);
    return seen || aside || stored || !isBlank(draft);
  }

  /**
   * @param {number} index
   * @param {Step} step
   */
  #add(index, step) {
    const card = new Card(index, step, this.#notebook, this.#outbox);
    this.#cards.set(index, card);
    find("#cards").prepend(card.form);
    return card;
  }
}

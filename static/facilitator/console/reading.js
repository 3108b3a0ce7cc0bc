// The dialog in which a closed question's answers are read. What is withdrawn leaves it.

import { find, make, setText } from "../../shared/dom.js";
import { bars } from "../../shared/totals.js";
import { call } from "../api.js";
import { Released } from "../released.js";
import { wordsToStrike } from "../word-choice.js";
import { _ } from "../wording.js";

export class Reading {
  #dialog = find("#reading", HTMLDialogElement);
  #answers = find("#reading-answers");
  #api;
  #commands;
  #released;
  #minimum;
  #step = 0;

  /**
   * @param {string} api the room's address
   * @param {import("./commands.js").Commands} commands
   * @param {number} minimum
   */
  constructor(api, commands, minimum) {
    this.#api = api;
    this.#commands = commands;
    this.#minimum = minimum;
    this.#released = new Released(api, (questions) => this.#draw(questions));
    this.#dialog.addEventListener("close", () => {
      if (this.#dialog.open) return; // This event is a frame late, and another question is being read.
      this.#released.stop();
      this.#answers.replaceChildren();
    });
  }

  /**
   * @param {number} step
   * @param {string} title
   */
  async open(step, title) {
    this.#step = step;
    await this.#released.refresh().catch(() => this.#draw(null));
    setText(find("#reading-title"), title);
    this.#dialog.showModal();
    this.#released.follow();
  }

  /** @param {ReviewQuestion[] | null} questions */
  #draw(questions) {
    const question = questions?.find(({ step }) => step === this.#step);
    const focused = this.#answers.contains(document.activeElement) && document.activeElement;
    const caution = question?.caution ? make("p", { className: "small gentle" }, question.caution) : "";
    this.#answers.replaceChildren(
      caution,
      ...(question ? this.#parts(question) : [_("The answers could not be fetched.")]),
    );
    if (focused) (document.getElementById(focused.id) ?? this.#answers).focus({ preventScroll: true });
  }

  /**
   * @param {ReviewQuestion} question
   * @returns {(Node | string)[]}
   */
  #parts(question) {
    const { state, options, totals, cards } = question;
    const votes = totals.reduce((sum, total) => sum + total, 0);
    if (state === "erased") return [_("Too few people answered, so the answers were erased unread.")];
    const finding = question.finding ? make("p", {}, question.finding) : "";
    if (!cards.length && !votes) return [finding || _("Nobody answered this question.")];
    if (question.cloud) return this.#words(question);
    if (votes) {
      const tooFew = votes < this.#minimum && aside(_("After withdrawals, these are too few to show the group."));
      return [finding, bars(options, totals), tooFew || this.#showButton(_("Show the totals to the group"))];
    }
    const readable = cards.filter(({ hidden }) => !hidden);
    const shared = readable.filter(({ share }) => share === "group").length;
    return [
      ...(shared > 1
        ? [this.#showButton(_("Show the %(count)s shared ones in turn", { count: shared }), { turn: "first" })]
        : []),
      ...readable.flatMap(({ id, text, share }) => [
        make("blockquote", { className: "reflection", dir: "auto" }, text),
        share === "group" ? this.#showButton(_("Show to the group"), { card: id }) : aside(_("For you only")),
      ]),
    ];
  }

  /** @param {ReviewQuestion} question */
  #words(question) {
    const advice = make("p", { className: "small soft", role: "status" }, _("Press a word to strike it out."));
    const words = wordsToStrike(question, (word) =>
      call("PATCH", `${this.#api}/words`, word)
        .then(() => this.#released.refresh())
        .catch((problem) => setText(advice, problem.message)),
    );
    return [advice, words, question.cloud?.length ? this.#showButton(_("Show the words to the group")) : ""];
  }

  /**
   * @param {string} label
   * @param {Pick<ShowCommand, "card" | "turn">} [what]
   */
  #showButton(label, what) {
    const onclick = () => {
      this.#dialog.close();
      this.#commands.send({ do: "show", step: this.#step, ...what });
    };
    return make("p", { className: "actions small" }, make("button", { onclick }, label));
  }
}

/** @param {string} text */
function aside(text) {
  return make("p", { className: "actions small soft" }, text);
}

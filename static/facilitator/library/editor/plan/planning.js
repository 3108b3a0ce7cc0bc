// "Words to speak, or a plan?", and going between the plan's table and the script that is written from it.

import { find, setText } from "../../../../shared/dom.js";
import { call } from "../../../api.js";
import { confirmed } from "../../../confirm.js";
import { onClick } from "../../../page.js";
import { _ } from "../../../wording.js";
import { keepOriginal, originalOf } from "./original.js";
import { PlanTable } from "./table.js";

const STILL_IN_DOUBT = {
  title: _("Words to speak, or a plan?"),
  text: _("As it stands, every paragraph will be shown on the wall and the phones."),
  yes: _("Make it a class"),
  no: _("Words to speak"),
};

export class Planning {
  table;
  #draft;
  #isAnswered;
  #isInDoubt = false;
  #isAClass = false;
  /** @type {import("./original.js").Original | undefined} */
  #original;
  /** @type {Map<string, import("./table.js").WholePlan>} the plan behind each text, for Undo and Redo */
  #plans = new Map();

  /**
   * @param {import("../edited-script.js").EditedScript} script
   * @param {(change: import("../preview.js").Change) => Promise<boolean>} edit
   */
  constructor(script, edit) {
    this.#draft = script.draft;
    this.#isAnswered = Boolean(script.id);
    this.table = new PlanTable(async (plan) => {
      const isWritten = await edit({ do: "make_class", plan });
      if (isWritten) this.#plans.set(this.#draft.text, /** @type {import("./table.js").WholePlan} */ (plan));
      if (this.#original && this.#original.text !== this.#draft.text) keepOriginal(this.#original, plan.title);
      return isWritten;
    });
    onClick("#make-class, #is-a-plan", () => this.#open());
    onClick("#leave-plan", async () => (await this.table.settle()) && this.table.close());
    find("#is-speech").addEventListener("click", () => this.#answer());
  }

  /** Another text has been opened or pasted. */
  askAgain() {
    this.#isAnswered = false;
    this.table.close();
  }

  /** @param {PreviewReply} reading */
  follow(reading) {
    this.table.follow(reading);
    this.#isAClass = reading.is_class;
    this.#isInDoubt = reading.may_be_a_plan && !this.#isAnswered;
    find("#doubt").hidden = !this.#isInDoubt;
    find("#make-class").hidden = this.#isInDoubt || !reading.pieces.length;
    setText(find("#make-class"), reading.is_class ? _("Edit as a table") : _("Make it a class"));
  }

  followUndo() {
    const plan = this.#plans.get(this.#draft.text);
    if (plan && this.table.isOpen) this.table.goBackTo(plan);
    else this.table.close();
  }

  /** Her private directions must not reach a room because she overlooked the question. */
  async isReadyToLead() {
    if (!this.#isInDoubt) return true;
    const isAPlan = await confirmed(STILL_IN_DOUBT);
    if (isAPlan) await this.#open();
    else this.#answer();
    return false;
  }

  #answer() {
    [this.#isAnswered, this.#isInDoubt] = [true, false];
    find("#doubt").hidden = true;
    find("#make-class").hidden = false;
  }

  async #open() {
    const { text } = this.#draft;
    const plan = await call("POST", "/api/drafts/plan", { text });
    if (text !== this.#draft.text) return;
    this.#original = originalOf(plan, text, this.#isAClass);
    await this.table.open(plan, this.#original);
  }
}

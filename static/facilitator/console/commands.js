// Sending the facilitator's commands, with a question first where one cannot be undone.

import { make } from "../../shared/dom.js";
import { forPeople } from "../api.js";
import { confirmed } from "../confirm.js";
import { _, ngettext } from "../wording.js";

const DOUBLE_PRESS_MS = 1000;

export class Commands {
  #room;
  #setup;
  #say;
  #groundPressedAt = -Infinity;
  /** @type {Counts} */
  counts = { phones: 0, answers: {} };

  /**
   * @param {import("../../shared/live-room.js").LiveRoom} room
   * @param {{minimum: number, rehearsal: boolean, titleOf: (question: number) => string}} setup
   * @param {(message: string) => void} say
   */
  constructor(room, setup, say) {
    this.#room = room;
    this.#setup = setup;
    this.#say = say;
    room.onCounts((counts) => {
      this.counts = counts;
    });
  }

  /**
   * A press that is not carried out always says so.
   * @param {Command} command
   * @returns {Promise<Refusal | null>}
   */
  async send(command) {
    const room = this.#room;
    const unheard = room.socket.connected
      ? _("That press may not have reached the room. Check the screen before you press again.")
      : _("That press did not reach the room.");
    const reply = await room.ask("command", command).catch(() => ({ error: "offline", message: unheard }));
    if (!reply.error) {
      room.accept(reply);
      return null;
    }
    if (reply.error === "stale") this.#say(_("That press was not counted: the room had already moved on."));
    else if (reply.error !== "below_minimum" || command.do === "show") this.#say(forPeople(reply));
    if (["stale", "offline"].includes(reply.error)) room.wake();
    return reply;
  }

  forward() {
    const { state } = this.#room;
    if (this.isInTurn) return this.#turn("next");
    if (state === "lobby") return this.#start();
    return state === "finished" ? this.end() : this.send({ do: "next", ...this.#seen });
  }

  back() {
    return this.isInTurn ? this.#turn("previous") : this.send({ do: "back", ...this.#seen });
  }

  /** @param {"next" | "previous"} turn through the reflections that are being shown */
  #turn(turn) {
    const { showing, turning, revision } = this.#room.snapshot ?? {};
    return this.send({ do: "show", step: turning ?? showing?.step, turn, revision });
  }

  /** Whether Next and Back go through reflections. They still do after one is withdrawn, or a detour is over. */
  get isInTurn() {
    const { showing, turning = null, detour } = this.#room.snapshot ?? {};
    return Boolean(showing?.turn) || (turning !== null && !detour);
  }

  extend() {
    return this.send({ do: "extend", seconds: 30, during: this.#room.place()?.slot.step });
  }

  /** Where this screen stood, so that a press that has been overtaken moves nothing. */
  get #seen() {
    const from = this.#room.place()?.slot.step;
    return from === undefined ? { revision: this.#room.snapshot?.revision } : { from };
  }

  hold() {
    return this.#room.place() && this.send({ do: this.#room.snapshot?.state === "held" ? "resume" : "hold" });
  }

  async ground() {
    if (this.justGrounded) return;
    this.#groundPressedAt = Infinity;
    await this.send(this.isGrounding ? { do: "return", to_script: true } : { do: "ground" });
    this.#groundPressedAt = performance.now();
  }

  /** One button goes there and back, so it rests for a moment, or a double click would do both. */
  get justGrounded() {
    return performance.now() - this.#groundPressedAt < DOUBLE_PRESS_MS * 0.7;
  }

  get isGrounding() {
    return Boolean(this.#room.snapshot?.detour?.grounding);
  }

  async end() {
    const { minimum, rehearsal } = this.#setup;
    const closed = this.#room.snapshot?.closed ?? [];
    const tooFew = Object.entries(this.counts.answers)
      .filter(([step, count]) => count < minimum && !closed.includes(Number(step)))
      .map(([step]) => Number(step));
    const warning = make(
      "p",
      { className: "gentle" },
      _("These have too few answers to read so far, and would be erased:"),
    );
    const sure =
      rehearsal ||
      (await confirmed(
        {
          title: _("End the room?"),
          text: _(
            "Open questions will close, and anyone still writing will not be able to send. The review comes next.",
          ),
          yes: _("End the room"),
          clickerAfter: DOUBLE_PRESS_MS,
        },
        ...(tooFew.length ? [warning, this.#named(tooFew)] : []),
      ));
    if (sure) await this.#closeBoxes({ do: "end" });
  }

  /** @param {number} step */
  async close(step) {
    const sure = await confirmed({
      title: _("Close this question?"),
      text: _("Anyone still writing will not be able to send, and it cannot be opened again."),
      yes: _("Close and read"),
    });
    return sure && this.#closeBoxes({ do: "close", step });
  }

  async #start() {
    const { phones } = this.counts;
    const sure =
      this.#setup.rehearsal ||
      phones >= this.#setup.minimum ||
      (await confirmed({
        title: ngettext("%(num)s phone here so far", "%(num)s phones here so far", phones),
        text: ngettext(
          "A question needs at least %(num)s answer before you can read it. People can still join after you start, and a room can also follow the wall alone.",
          "A question needs at least %(num)s answers before you can read it. People can still join after you start, and a room can also follow the wall alone.",
          this.#setup.minimum,
        ),
        yes: _("Start anyway"),
        clickerAfter: 0,
      }));
    if (sure) await this.send({ do: "start" });
  }

  /**
   * @param {CloseCommand | EndCommand} command
   * @returns {Promise<boolean>} whether there is now something to read
   */
  async #closeBoxes(command) {
    const refusal = await this.send(command);
    if (refusal?.error !== "below_minimum") return !refusal;
    const erase = await confirmed(
      {
        title: _("Too few answers to read"),
        text: _(
          "People were promised that a question with fewer than %(minimum)s answers stays unread. You can wait for more, or erase the answers to these for good:",
          { minimum: this.#setup.minimum },
        ),
        yes: _("Erase them unread"),
        no: _("Wait for more"),
      },
      this.#named(refusal.steps ?? []),
    );
    if (erase) await this.send({ ...command, erase: true });
    return false;
  }

  /** @param {number[]} questions */
  #named(questions) {
    return make("ul", {}, ...questions.map((step) => make("li", { dir: "auto" }, this.#setup.titleOf(step))));
  }
}

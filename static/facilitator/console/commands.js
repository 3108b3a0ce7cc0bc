// Sending the facilitator's commands, with a question first where one cannot be undone.

import { confirmed } from "../confirm.js";
import { counted } from "../words.js";

const DOUBLE_PRESS_MS = 1000;

export class Commands {
  #room;
  #minimum;
  #rehearsal;
  #say;
  /** @type {Counts} */
  counts = { phones: 0, answers: {} };

  /**
   * @param {import("../../shared/live-room.js").LiveRoom} room
   * @param {{minimum: number, rehearsal: boolean}} plan
   * @param {(message: string) => void} say
   */
  constructor(room, { minimum, rehearsal }, say) {
    this.#room = room;
    this.#minimum = minimum;
    this.#rehearsal = rehearsal;
    this.#say = say;
    room.socket.on("counts", (counts) => {
      this.counts = counts;
    });
  }

  /**
   * The revision and step on this screen go along, so a press that has been overtaken does nothing.
   * @param {Command} command
   * @returns {Promise<string | undefined>} the error word, if it was not carried out
   */
  async send(command) {
    const room = this.#room;
    const seen = { revision: room.snapshot?.revision, from: room.place()?.slot.step ?? null };
    try {
      const reply = await room.ask("command", { ...command, ...seen });
      if (!reply.error) room.accept(reply);
      else if (reply.error === "stale") room.wake();
      else if (reply.error !== "below_minimum") this.#say(reply.message);
      return reply.error;
    } catch {
      this.#say("That may not have reached the room. Check the screen before you press again.");
      room.wake();
      return "offline";
    }
  }

  forward() {
    const state = this.#room.snapshot?.state;
    if (state === "lobby") return this.#start();
    return state === "finished" ? this.end() : this.send({ do: "next" });
  }

  /** A clicker's play button. */
  play() {
    return this.#room.snapshot?.state === "lobby" ? this.#start() : this.hold();
  }

  hold() {
    return this.#room.place() && this.send({ do: this.#room.snapshot?.state === "held" ? "resume" : "hold" });
  }

  ground() {
    return this.send({ do: this.isGrounding ? "return" : "ground" });
  }

  get isGrounding() {
    return Boolean(this.#room.snapshot?.detour?.grounding);
  }

  async end() {
    const sure =
      this.#rehearsal ||
      (await confirmed({
        title: "End the room?",
        text: "Open questions will close, and anyone still writing will not be able to send. You will go on to the review.",
        yes: "End the room",
        clickerAfter: DOUBLE_PRESS_MS,
      }));
    if (sure) await this.#closeBoxes({ do: "end" });
  }

  /** @param {number} step */
  async close(step) {
    const sure = await confirmed({
      title: "Close this question?",
      text: "Anyone still writing will not be able to send, and it cannot be opened again.",
      yes: "Close and read",
    });
    return sure && this.#closeBoxes({ do: "close", step });
  }

  async #start() {
    const { phones } = this.counts;
    const sure =
      this.#rehearsal ||
      phones >= this.#minimum ||
      (await confirmed({
        title: `${counted(phones, "phone")} here so far`,
        text: `A question needs at least ${counted(this.#minimum, "answer")} before you can read it. People can still join after you start, and a room can also follow the wall alone.`,
        yes: "Start anyway",
        clickerAfter: 0,
      }));
    if (sure) await this.send({ do: "start" });
  }

  /**
   * @param {CloseCommand | EndCommand} command
   * @returns {Promise<boolean>} whether there is now something to read
   */
  async #closeBoxes(command) {
    const error = await this.send(command);
    if (error !== "below_minimum") return !error;
    const erase = await confirmed({
      title: "Too few answers to read",
      text: `People were promised that a question with fewer than ${this.#minimum} answers stays unread. You can wait for more, or erase the answers to such questions for good.`,
      yes: "Erase them unread",
      no: "Wait for more",
    });
    if (erase) await this.send({ ...command, erase: true });
    return false;
  }
}

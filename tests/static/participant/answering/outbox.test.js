// The real notebook, state machine and outbox, against a model of the server on a network that fails.

import assert from "node:assert/strict";
import { test } from "node:test";
import { statusOf } from "../../../../static/participant/answering/answer.js";
import { Notebook } from "../../../../static/participant/answering/notebook.js";
import { Outbox } from "../../../../static/participant/answering/outbox.js";
import { freshStorage, settle } from "../../browser.js";

const RUNS = 400;
const MOVES = 30;
const words = (text = "") => text.split(" ").filter(Boolean);

class Workshop {
  rows = new Map();
  closed = false;
  network = "working";
  /** What the writer last meant the server to hold: a version, null for nothing, undefined for what it has. */
  meant = null;
  /** Each version that Send was pressed on. */
  approved = new Set();
  everStored = new Set();
  #onTheWay = [];
  #typed = 0;

  constructor(timers) {
    freshStorage();
    this.timers = timers;
    this.notebook = new Notebook("CODE");
    this.notebook.welcome = { pass: "pass", steps: [{ kind: "reflect" }] };
    this.outbox = new Outbox(this.notebook);
    globalThis.fetch = (path, { body }) => this.#fetch(path, JSON.parse(body));
  }

  get draft() {
    return this.notebook.answer(0).draft;
  }

  get status() {
    return statusOf(this.notebook.answer(0), { closed: this.closed, trouble: this.outbox.trouble });
  }

  get row() {
    return [...this.rows.values()][0];
  }

  writer = {
    type: () => this.#edit({ text: [...words(this.draft.text), `w${this.#typed++}.`].join(" ") }),
    backspace: () => this.#edit({ text: words(this.draft.text).slice(0, -1).join(" ") }),
    cutShort: () => this.#edit({ text: this.draft.text?.replace(/\d\.$/, "-") ?? "" }),
    forGroup: () => this.#edit({ share: "group" }),
    forFacilitator: () => this.#edit({ share: "facilitator" }),
    forPhone: () => this.#edit({ share: "phone" }),
    send: () => {
      if (!this.draft.text || this.draft.share === "phone") return;
      this.meant = { text: this.draft.text, share: this.draft.share };
      this.approved.add(this.draft.text);
      this.outbox.tell(0, { is: "send" });
    },
  };

  world = {
    withdraw: () => {
      this.meant = null;
      this.outbox.tell(0, { is: "withdraw" });
    },
    wait: () => this.wait(),
    reconnect: () => Object.assign(this, { network: "working" }),
    goOffline: () => Object.assign(this, { network: "offline" }),
    loseReplies: () => Object.assign(this, { network: "losing replies" }),
    reload: () => {
      for (const { served } of this.#onTheWay.splice(0)) served();
      this.outbox.flush = () => {};
      this.outbox = new Outbox(this.notebook);
    },
  };

  async wait() {
    for (const { served, answer } of this.#onTheWay.splice(0)) answer(served());
    await settle();
    this.timers.tick(3000);
    this.outbox.flush();
  }

  #edit(change) {
    const { text, share } = { text: "", share: "facilitator", ...this.draft, ...change };
    if (share === "phone") this.meant = null;
    else if (this.meant) this.meant = undefined;
    this.outbox.tell(0, { is: "edit", change: { text, share } });
  }

  #fetch(path, body) {
    const deleted = words(body.text).filter((word) => !words(this.draft.text).includes(word));
    if (deleted.length && !this.everStored.has(body.text)) this.leak = `Deleted words left: ${deleted}`;
    if (body.text && !this.approved.has(body.text)) this.leak = `Send was never pressed on: ${body.text}`;
    const { network } = this;
    return new Promise((resolve, reject) => {
      const served = () => network !== "offline" && this.#serve(path, body);
      const answer = (reply) =>
        network === "working" ? resolve({ status: reply.error ? 409 : 200, json: async () => reply }) : reject();
      this.#onTheWay.push({ served, answer });
    });
  }

  #serve(path, { receipt, text, share }) {
    const row = this.rows.get(receipt);
    if (path.endsWith("check")) return { stored: Boolean(row) };
    if (path.endsWith("withdraw")) return { removed: this.rows.delete(receipt) };
    if (this.closed && !(row?.text === text && (row.share === share || share === "facilitator")))
      return { error: "not_open" };
    this.rows.set(receipt, { text, share });
    this.everStored.add(text);
    return { text };
  }
}

function assertTrueStatus({ status, row, draft, rows, leak }) {
  const isStored = row?.text === draft.text && row?.share === draft.share;
  const claims = {
    sent: isStored,
    "closed-sent": isStored,
    changed: Boolean(row),
    "closed-earlier": Boolean(row),
    withdrawn: !row,
    kept: !row,
    closed: !row,
    "closed-unsent": !row,
    "": !row,
    "taken-back": !row,
    sending: true,
    retrying: true,
    withdrawing: true,
    unsure: true,
  };
  assert.equal(leak, undefined);
  assert.ok(rows.size <= 1, "It is stored twice");
  assert.ok(claims[status], `"${status}" is untrue of ${JSON.stringify(row)}`);
}

function seeded(seed) {
  let state = seed * 7919;
  return (choices) => {
    state = (state * 48271) % 2147483647;
    return choices[state % choices.length];
  };
}

test("what is stored is what the writer last meant to send, once, and the status line is always true", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const seen = new Set();
  for (let seed = 1; seed <= RUNS; seed++) {
    const [workshop, pick, moves] = [new Workshop(t.mock.timers), seeded(seed), []];
    const { writer, world } = workshop;
    const often = ["type", "type", "send", "send", "send", "wait", "wait", "wait", "reconnect"];
    const closesAt = pick([...Array(2 * MOVES).keys()]);
    try {
      for (let move = 0; move < MOVES; move++) {
        workshop.closed ||= move === closesAt;
        moves.push(pick([...often, ...Object.keys(writer), ...Object.keys(world)]));
        await (workshop.closed ? world : { ...writer, ...world })[moves[move]]?.();
        assertTrueStatus(workshop);
        seen.add(workshop.status);
      }
      world.reconnect();
      for (let turn = 0; turn < 6; turn++) await workshop.wait();

      const { status, row, meant, closed, draft } = workshop;
      assertTrueStatus(workshop);
      assert.ok(!["sending", "retrying", "withdrawing", "unsure"].includes(status), `It is stuck at ${status}`);
      if (meant === null) assert.equal(row, undefined);
      if (meant && !closed) assert.deepEqual(row, meant);
      if (draft.share === "facilitator") assert.notEqual(row?.share, "group");
    } catch (failure) {
      failure.message += `\nSeed ${seed}, closing at move ${closesAt}: ${moves.join(" ")}`;
      throw failure;
    }
  }
  assert.ok(seen.size >= 13, `Only these were reached: ${[...seen]}`);
});

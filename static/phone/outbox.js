// Sends answers one at a time, and tries again until the server confirms or refuses each.

import { randomHex, same } from "./notebook.js";

const TIMEOUT_MS = 15_000;
const RETRY_MS = 2000;

export class Outbox {
  /** Whether the last attempt failed to get through. */
  struggling = false;
  #notebook;
  /** @type {Set<number>} */
  #waiting = new Set();
  #busy = false;

  /** @param {import("./notebook.js").Notebook} notebook */
  constructor(notebook) {
    this.#notebook = notebook;
  }

  /** @param {number} step */
  send(step) {
    const { draft, receipt = randomHex() } = this.#notebook.entry(step);
    this.#notebook.update(step, { queued: draft, receipt, refused: undefined });
    this.resume(step);
  }

  /**
   * Takes up whatever is queued for a step, as after a reload.
   * @param {number} step
   */
  async resume(step) {
    this.#waiting.add(step);
    if (this.#busy) return;
    this.#busy = true;
    for (const next of this.#waiting) {
      while (this.#notebook.entry(next).queued) {
        this.struggling = !(await this.#deliver(next));
        if (this.struggling) await new Promise((wake) => setTimeout(wake, RETRY_MS * (0.5 + Math.random())));
      }
      this.#waiting.delete(next);
    }
    this.#busy = false;
  }

  /**
   * @param {number} step
   * @returns {Promise<boolean>} whether the server gave its answer
   */
  async #deliver(step) {
    const { queued, receipt } = this.#notebook.entry(step);
    const reply = await post("/api/answers", {
      pass: this.#notebook.welcome?.pass,
      step,
      receipt,
      ...queued,
    });
    if (!reply) return false;
    this.#notebook.update(step, reply.error ? { refused: reply.error } : { sent: queued });
    if (same(this.#notebook.entry(step).queued, queued)) this.#notebook.update(step, { queued: undefined });
    return true;
  }
}

/**
 * Posts with no cookie and no referrer.
 * @param {string} path
 * @param {object} body
 * @returns {Promise<any>} the server's reply or refusal, or null if it is worth trying again
 */
export async function post(path, body) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(path, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
      credentials: "omit",
      referrerPolicy: "no-referrer",
      signal: giveUp.signal,
    });
    // A Wi-Fi sign-in page answers 200 too, but not in JSON.
    return response.status < 500 ? await response.json() : null;
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

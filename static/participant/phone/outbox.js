// Sends answers one at a time, and tries again until the server confirms or refuses each.

import { randomHex, same } from "./notebook.js";

const TIMEOUT_MS = 15_000;
const RETRY_MS = 2000;

export class Outbox {
  /** @type {"" | "retrying" | "disk_full"} why the last attempt did not get through */
  trouble = "";
  #notebook;
  /** @type {Set<number>} */
  #waiting = new Set();
  #busy = false;

  /** @param {import("./notebook.js").Notebook} notebook */
  constructor(notebook) {
    this.#notebook = notebook;
  }

  /**
   * A reflection is previewed first, and goes straight on only if nothing in it would be changed.
   * @param {number} step
   * @param {import("./notebook.js").Errand["do"]} errand
   */
  queue(step, errand) {
    const { draft } = this.#notebook.entry(step);
    this.#notebook.update(step, { queued: { do: errand, content: draft }, refused: undefined, setAside: undefined });
    this.resume(step);
  }

  /**
   * A more private choice holds at once, for what was sent and for what is still waiting to go.
   * @param {number} step
   */
  narrow(step) {
    const { draft, sent, queued, receipt } = this.#notebook.entry(step);
    /** @type {import("./notebook.js").Errand | undefined} */
    const errand = queued ?? (sent && { do: "send", content: sent });
    if (draft.share === "phone" && (receipt || queued)) this.queue(step, "withdraw");
    if (draft.share !== "facilitator" || errand?.content?.share !== "group") return;
    this.#notebook.update(step, { queued: { ...errand, content: { ...errand.content, share: draft.share } } });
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
        this.trouble = await this.#deliver(next);
        if (this.trouble) await new Promise((wake) => setTimeout(wake, RETRY_MS * (0.5 + Math.random())));
      }
      this.#waiting.delete(next);
    }
    this.#busy = false;
  }

  /**
   * @param {number} step
   * @returns {Promise<Outbox["trouble"]>}
   */
  async #deliver(step) {
    const notebook = this.#notebook;
    const { queued, receipt = randomHex() } = notebook.entry(step);
    if (!queued) return "";
    // Saved before it is used: even if the reply is lost, the answer can be withdrawn.
    if (queued.do === "send") notebook.update(step, { receipt });
    const address = { pass: notebook.welcome?.pass, step, receipt };
    const reply = await {
      preview: () => post("/api/answers/preview", { text: queued.content?.text, keep: queued.content?.keep }),
      send: () => post("/api/answers", { ...address, ...queued.content }),
      withdraw: () => post("/api/answers/withdraw", address),
    }[queued.do]();
    if (reply.passing) return reply.error === "disk_full" ? "disk_full" : "retrying";
    const entry = notebook.entry(step);
    const changes = { queued: undefined, ...outcome(queued, reply, entry) };
    // Something newer may have been queued while this was on its way.
    notebook.update(step, same(entry.queued, queued) ? changes : { ...changes, queued: entry.queued });
    return "";
  }
}

/**
 * @param {import("./notebook.js").Errand} errand
 * @param {any} reply
 * @param {import("./notebook.js").Entry} entry
 * @returns {Partial<import("./notebook.js").Entry>}
 */
function outcome({ do: errand, content }, reply, entry) {
  if (reply.error) return { refused: reply.error, preview: undefined };
  if (errand === "send") return { sent: content, preview: undefined };
  if (errand === "withdraw") return { sent: undefined, receipt: undefined, setAside: "withdrawn" };
  // Once a preview has been shown, keeping a word must not send the answer unasked.
  if (reply.text === content?.text && !entry.preview) return { queued: { do: "send", content } };
  return same(entry.draft, content) ? { preview: reply } : {};
}

/**
 * Posts with no cookie and no referrer.
 * @param {string} path
 * @param {object} body
 * @returns {Promise<any>} the server's reply or refusal, with `passing` if it is worth trying again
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
    return { ...(await response.json()), passing: response.status >= 500 };
  } catch {
    return { passing: true };
  } finally {
    clearTimeout(timer);
  }
}

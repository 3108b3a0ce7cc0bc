// The teacher's takes: those that are saved, and a queue of the rest, which are sent in order and retried.

import { randomHex } from "../../../shared/storage.js";
import { call, RETRY_MS, Refused } from "../../api.js";
import { _ } from "../../wording.js";
import { forget, keep, keptFor } from "./unsent.js";

// Refusals after which a take is not sent again.
const FINAL = ["bad_audio", "not_now", "stale", "too_large", "not_found"];

export class Takes {
  /** @type {{id: string, key: string, file: Promise<Blob>}[]} */
  #unsaved = [];
  #changes = 0;
  #hasLookedBack = false;
  #api;
  #saved;
  #report;

  /**
   * @param {string} api
   * @param {Record<string, string>} saved each take's file, by the key of its words
   * @param {(key: string, problem?: Refused) => void} report called after each try at saving one
   */
  constructor(api, saved, report) {
    this.#api = `${api}/takes`;
    this.#saved = saved;
    this.#report = report;
    addEventListener("beforeunload", (event) => this.areSaving && event.preventDefault());
  }

  get areSaving() {
    return this.#unsaved.length > 0;
  }

  get anySaved() {
    return Object.keys(this.#saved).length > 0;
  }

  /** @param {string} key */
  stateOf(key) {
    return this.#unsaved.some((take) => take.key === key) ? "saving" : key in this.#saved ? "saved" : "unread";
  }

  /** @param {string} key */
  addressOf(key) {
    return `${this.#api}/${key}?file=${this.#saved[key]}`;
  }

  /**
   * @param {string} key
   * @param {Promise<Blob>} file
   */
  add(key, file) {
    const [id, at, over] = [randomHex(), Date.now(), this.#saved[key]];
    const kept = file.then(async (wav) => {
      await keep({ id, api: this.#api, key, at, over, sound: await wav.arrayBuffer() });
      return wav;
    });
    this.#queue({ id, key, file: kept });
  }

  /**
   * Sends the takes that were left when this page was last closed. Only the first call does anything.
   * @param {string[]} keys those in the script. Any other take waits, in case its step is put back
   * @param {(key: string) => Promise<boolean>} mayReplace asked if the step has been given another take since
   */
  async sendKept(keys, mayReplace) {
    if (this.#hasLookedBack) return;
    this.#hasLookedBack = true;
    const saved = { ...this.#saved };
    for (const { id, key, over, sound } of await keptFor(this.#api)) {
      if (!keys.includes(key)) continue;
      if (saved[key] && saved[key] !== over && !(await mayReplace(key))) await forget(id);
      else this.#queue({ id, key, file: Promise.resolve(new Blob([sound])) });
    }
  }

  /** @param {{id: string, key: string, file: Promise<Blob>}} take */
  #queue(take) {
    if (this.#unsaved.push(take) === 1) this.#send();
  }

  /** Learns of takes from other tabs, and returns the id of any room that is live. */
  async refresh() {
    const before = this.#changes;
    /** @type {Studio} */
    const { takes, live } = await call("GET", this.#api);
    if (before === this.#changes) this.#saved = takes;
    return live;
  }

  async deleteAll() {
    await call("DELETE", this.#api);
    for (const { id } of await keptFor(this.#api)) await forget(id);
    this.#saved = {};
    this.#changes++;
  }

  async #send() {
    const { id, key, file } = this.#unsaved[0];
    /** @type {Refused | undefined} */
    let problem;
    try {
      const reply = await call("PUT", `${this.#api}/${key}`, await file);
      this.#saved[key] = reply.file;
      this.#changes++;
    } catch (thrown) {
      problem =
        thrown instanceof Refused
          ? thrown
          : new Refused({ error: "bad_audio", message: _("The browser lost its sound.") });
    }
    if (problem && !FINAL.includes(problem.error)) setTimeout(() => this.#send(), RETRY_MS);
    else {
      if (problem?.error !== "stale") await forget(id);
      if (this.#unsaved.shift() && this.areSaving) this.#send();
    }
    this.#report(key, problem);
  }
}

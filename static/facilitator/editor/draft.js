// The text being edited: kept in this browser until it is saved, with a way back from each one-click change.

import { recall, remember } from "../../shared/storage.js";
import { call, Refused } from "../api.js";
import { confirmed } from "../confirm.js";

export class Draft {
  #saved;
  #box;
  /** The version that the text is based on, which after a reload may be older than the saved one. */
  #version;
  /** @type {string[]} */
  #earlier = [];
  /** @type {string[]} what Undo replaced, which may include words typed since the change */
  #later = [];

  /**
   * @param {{id: string | null, text: string, version: number}} saved
   * @param {HTMLTextAreaElement} box
   */
  constructor(saved, box) {
    this.#box = box;
    box.value = saved.text;
    this.#saved = { ...saved, text: box.value };
    const unsaved = recall(this.#key) ?? this.#saved;
    box.value = unsaved.text;
    this.#version = unsaved.version;
    // Another tab may have written over our copy since the last keystroke.
    addEventListener("pagehide", () => this.unsaved && this.keep());
  }

  get text() {
    return this.#box.value;
  }

  get unsaved() {
    return this.text !== this.#saved.text;
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  get canRedo() {
    return this.#later.length > 0;
  }

  get #key() {
    return `draft:${this.#saved.id ?? "new"}`;
  }

  keep() {
    remember(this.#key, this.unsaved ? { text: this.text, version: this.#version } : null);
  }

  /** @param {string} text */
  replace(text) {
    if (text !== this.text) this.#earlier.push(this.text);
    this.#show(text);
  }

  undo() {
    this.#later.push(this.text);
    this.#show(this.#earlier.pop() ?? this.text);
  }

  redo() {
    this.replace(this.#later.pop() ?? this.text);
  }

  discard() {
    this.#version = this.#saved.version;
    this.replace(this.#saved.text);
  }

  /** @returns {Promise<string | null>} the script's id, or null if the teacher chose not to save */
  async save() {
    if (this.#saved.id && !this.unsaved) return this.#saved.id;
    const text = this.text;
    const saved = await (this.#saved.id ? this.#saveOver(text) : call("POST", "/api/scripts", { text }));
    if (!saved) return null;
    if (recall(this.#key)?.text === text) remember(this.#key, null);
    this.#saved = { id: saved.id, text, version: saved.version };
    this.#version = saved.version;
    history.replaceState(null, "", `/console/scripts/${saved.id}/edit`);
    return saved.id;
  }

  /** @param {string} text */
  async #saveOver(text) {
    try {
      return await call("PUT", `/api/scripts/${this.#saved.id}`, { text, version: this.#version });
    } catch (problem) {
      if (!(problem instanceof Refused && ["stale", "not_found"].includes(problem.error))) throw problem;
      const copy = await confirmed({
        title: "This script has changed elsewhere",
        text: `${problem.message} Save yours as a separate script, and nothing is lost.`,
        yes: "Save as a copy",
      });
      return copy ? call("POST", "/api/scripts", { text }) : null;
    }
  }

  /** @param {string} text */
  #show(text) {
    const { scrollTop } = this.#box;
    this.#box.value = text;
    this.#box.scrollTop = scrollTop;
    this.keep();
  }
}

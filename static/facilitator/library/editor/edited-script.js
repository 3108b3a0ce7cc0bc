// The script being edited: undo for one-click changes, and saving that never overwrites a newer version.

import { randomHex } from "../../../shared/storage.js";
import { call, Refused } from "../../api.js";
import { Draft } from "../../draft.js";

export class EditedScript {
  #id;
  #askToCopy;
  #once = randomHex();
  /** @type {string[]} */
  #earlier = [];
  /** @type {string[]} what Undo replaced, which may include words typed since the change */
  #later = [];
  /** @type {Promise<unknown>} */
  #lastSave = Promise.resolve();

  /**
   * @param {Versioned & {id: string | null}} saved
   * @param {(error: string) => Promise<boolean>} askToCopy when the script was changed or deleted elsewhere
   */
  constructor({ id, text, version }, askToCopy) {
    this.#id = id;
    this.#askToCopy = askToCopy;
    this.draft = new Draft(`draft:${id ?? "new"}`, { text, version });
  }

  get id() {
    return this.#id;
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  get canRedo() {
    return this.#later.length > 0;
  }

  /** @param {string} text */
  replace(text) {
    if (text !== this.draft.text) this.#earlier.push(this.draft.text);
    this.draft.text = text;
  }

  undo() {
    this.#later.push(this.draft.text);
    this.draft.text = this.#earlier.pop() ?? this.draft.text;
  }

  redo() {
    this.replace(this.#later.pop() ?? this.draft.text);
  }

  discard() {
    this.#earlier.push(this.draft.text);
    this.draft.discard();
  }

  showOther() {
    this.#earlier = [];
    this.#later = [];
    this.draft.takeUp(this.draft.others[0]);
  }

  /**
   * One save at a time, so that a new script is made only once.
   * @returns {Promise<boolean>} false if the teacher chose not to save
   */
  save() {
    const saving = this.#lastSave.then(() => this.#save());
    this.#lastSave = saving.catch(() => {});
    return saving;
  }

  async #save() {
    const { draft } = this;
    const { text } = draft;
    // A new script that starts from a saved text is a copy of a built-in practice.
    const saved = await (this.#id ? this.#saveOver() : this.#add(text, Boolean(draft.saved.text)));
    if (!saved) return false;
    this.#id = saved.id;
    if (draft.text === text) draft.text = saved.text;
    else if (saved.text !== text && text === draft.saved.text) return true; // Keep what was typed meanwhile.
    draft.markSaved({ text: saved.text, version: saved.version }, `draft:${saved.id}`);
    return true;
  }

  /** @returns {Promise<any>} the script as saved */
  async #saveOver() {
    const [path, { text, version, unsaved }] = [`/api/scripts/${this.#id}`, this.draft];
    if (unsaved) this.draft.sent.add(text);
    try {
      // With nothing to save it still asks, since the script may be newer by now, or gone.
      return await (unsaved ? call("PUT", path, { text, version }) : call("GET", path));
    } catch (problem) {
      if (!(problem instanceof Refused && ["stale", "not_found"].includes(problem.error))) throw problem;
      const newer = problem.error === "stale" && (await call("GET", path));
      if (this.draft.sent.has(newer.text)) return call("PUT", path, { text, version: newer.version });
      return (await this.#askToCopy(problem.error)) ? this.#add(text, true) : null;
    }
  }

  /**
   * @param {string} text
   * @param {boolean} as_copy
   */
  async #add(text, as_copy) {
    const original = this.#id && { id: this.#id, version: this.draft.version };
    const added = await call("POST", "/api/scripts", { text, as_copy, original, once: this.#once });
    this.#once = randomHex();
    return added;
  }
}

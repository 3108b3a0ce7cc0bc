// A teacher's unsaved text, kept in this browser with the version that it was based on. Each tab keeps its own.

import { keysUnder, randomHex, recall, remember } from "../shared/storage.js";

/** @typedef {Versioned & {key: string, at: number}} Kept */

export class Draft {
  /** What the server is known to have. */
  saved;
  /** The version that the text is based on, which may be older than the saved one. */
  version;
  /** @type {Set<string>} what this tab has sent, any of which may have been saved though its reply was lost */
  sent = new Set();
  #text;
  #name;
  #key = "";

  /**
   * Takes up this tab's own unsaved text. A tab that has not worked on this yet takes the newest that another left.
   * @param {string} name
   * @param {Versioned} saved
   */
  constructor(name, saved) {
    this.#name = name;
    this.saved = saved;
    this.#text = saved.text;
    this.version = saved.version;
    for (const { key, text } of this.#allKept()) if (text === saved.text) remember(key, null);
    const [others, own] = [this.others, lastKeyOfThisTab(name)];
    this.takeUp(own ? others.find(({ key }) => key === own) : others[others.length - 1]);
    // Another tab that takes this text up cannot know whether this one is still open.
    addEventListener("storage", () => this.unsaved && !recall(this.#key) && this.#keep());
  }

  get text() {
    return this.#text;
  }

  set text(text) {
    this.#text = text;
    this.#keep();
  }

  get unsaved() {
    return this.#text !== this.saved.text;
  }

  /** The different texts that other tabs have not saved, oldest first. */
  get others() {
    return this.#allKept().filter(({ text }) => text !== this.#text && text !== this.saved.text);
  }

  /**
   * Switches to one of the others. The text in hand stays kept, as one of them.
   * @param {Kept} [other]
   */
  takeUp(other) {
    this.#key = `${this.#name}:${randomHex()}`;
    if (!other) return;
    const copies = this.#allKept().filter(({ text }) => text === other.text);
    this.version = other.version;
    this.text = other.text;
    for (const { key } of copies) remember(key, null);
  }

  /**
   * The server now has this. Anything typed since it was sent stays unsaved.
   * @param {Versioned} saved
   * @param {string} [name] if saving gave it one
   */
  markSaved(saved, name = this.#name) {
    remember(this.#key, null);
    this.sent.clear();
    [this.saved, this.version, this.#name] = [saved, saved.version, name];
    this.takeUp();
    this.#keep();
  }

  discard() {
    for (const { key, text } of this.#allKept()) if (text === this.#text) remember(key, null);
    this.version = this.saved.version;
    this.text = this.saved.text;
  }

  #keep() {
    remember(this.#key, this.unsaved ? { text: this.#text, version: this.version, at: Date.now() } : null);
    lastKeyOfThisTab(this.#name, this.#key);
  }

  /** @returns {Kept[]} */
  #allKept() {
    return keysUnder(this.#name)
      .flatMap((key) => {
        const kept = recall(key);
        // Notes were first kept as bare text, with no version.
        return kept === null ? [] : { key, at: 0, ...(typeof kept === "string" ? { text: kept, version: "" } : kept) };
      })
      .sort((one, other) => one.at - other.at);
  }
}

/**
 * @param {string} name
 * @param {string} [key] to set it
 */
function lastKeyOfThisTab(name, key) {
  try {
    if (key) sessionStorage.setItem(name, key);
    return sessionStorage.getItem(name);
  } catch {
    return null;
  }
}

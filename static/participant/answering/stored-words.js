// The words as the server stored them. A tap hides a word, or brings back one that was taken out.

import { findAll, make } from "../../shared/dom.js";

const LABEL = /(\[(?:name|email|link|handle|phone|…)\])/;
const LONGEST_CONTACT = 500;
// Chinese and Japanese put no spaces between words, so there each character is one.
const WORD = /([\u3040-\u9fff]|(?:(?![\u3040-\u9fff])[\p{L}\p{N}\p{M}]['’]?)*(?![\u3040-\u9fff])[\p{L}\p{N}\p{M}])/u;

/** @typedef {{shown: string, tap?: {is: "hide" | "unhide" | "keep", word: string}}} Token */

/**
 * @param {string} stored
 * @param {string} written the same words before anything was taken out
 * @param {{names: string[], hidden: string[]}} removed what [name] and […] may stand for
 * @returns {Token[]}
 */
export function tokensOf(stored, written, removed) {
  const parts = stored.split(LABEL);
  const meanings = meaningsOf(parts, written, removed);
  return parts.flatMap((shown, index) => {
    const word = meanings[index];
    if (index % 2) return [word ? { shown, tap: { is: shown === "[name]" ? "keep" : "unhide", word } } : { shown }];
    return /** @type {Token[]} */ (
      shown.split(WORD).map((word, odd) => (odd % 2 ? { shown: word, tap: { is: "hide", word } } : { shown: word }))
    );
  });
}

/**
 * Lines the stored text up with what was written. A contact's label may stand for anything, so each end is tried.
 * @param {string[]} parts text and labels by turns
 * @param {string} written
 * @param {{names: string[], hidden: string[]}} removed
 * @returns {(string | undefined)[]} for each part, the name or hidden word that it stands for
 */
function meaningsOf(parts, written, { names, hidden }) {
  const longestFirst = [...names].sort((one, other) => other.length - one.length);
  const folded = (/** @type {string} */ text) => text.toLowerCase().replaceAll("’", "'");
  /** @type {Map<number, (string | undefined)[]>} each place in `written` that the parts so far can end at, and how */
  let reached = new Map([[0, []]]);
  for (const [index, part] of parts.entries()) {
    const words = index % 2 ? { "[name]": longestFirst, "[…]": hidden }[part] : [];
    /** @type {typeof reached} */
    const next = new Map();
    for (const [at, meanings] of reached) {
      /** @type {(end: number, word?: string) => unknown} */
      const reach = (end, word) => next.has(end) || next.set(end, [...meanings, word]);
      if (written.startsWith(part, at)) reach(at + part.length);
      for (const word of words ?? [])
        if (folded(written.slice(at, at + word.length)) === folded(word)) reach(at + word.length, word);
      if (!words) for (let end = at + 1; end <= Math.min(written.length, at + LONGEST_CONTACT); end++) reach(end);
    }
    if (!next.size) break;
    reached = next;
  }
  return reached.get(written.length) ?? [...reached.values()][0];
}

export class StoredWords {
  #quote;
  #drawn = "";
  /** @type {Token["tap"][]} */
  #taps = [];

  /**
   * @param {HTMLElement} quote
   * @param {(tap: NonNullable<Token["tap"]>) => void} onTap
   */
  constructor(quote, onTap) {
    this.#quote = quote;
    const tap = (/** @type {number} */ index) => this.#taps[index] && onTap(this.#taps[index]);
    quote.addEventListener("click", ({ target }) => tap(this.#indexOf(target)));
    quote.addEventListener("keydown", (event) => {
      const index = this.#indexOf(event.target);
      const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (move) this.#buttons[index + move]?.focus();
      else if (["Enter", " "].includes(event.key)) tap(index);
      else return;
      event.preventDefault();
    });
  }

  /**
   * @param {import("./answer.js").Answer["stored"]} stored
   * @param {"" | "hide" | "all"} tappable once the question has closed, nothing can be brought back
   */
  draw({ text = "", content = {}, names = [] } = {}, tappable) {
    if (this.#drawn === `${tappable} ${text}`) return;
    this.#drawn = `${tappable} ${text}`;
    const focused = this.#indexOf(document.activeElement);
    const tokens = tappable
      ? tokensOf(
          text,
          content.text ?? "",
          tappable === "all" ? { names, hidden: content.hide ?? [] } : { names: [], hidden: [] },
        )
      : [{ shown: text }];
    this.#taps = tokens.flatMap(({ tap }) => tap ?? []);
    this.#quote.replaceChildren(...tokens.map(({ shown, tap }) => (tap ? wordButton(shown, tap.is) : shown)));
    // One stop for Tab, however many words there are. The arrow keys move among them.
    this.#buttons[0]?.setAttribute("tabindex", "0");
    this.#buttons[focused]?.focus({ preventScroll: true });
  }

  get #buttons() {
    return findAll("[role=button]", this.#quote);
  }

  /** @param {EventTarget | null} element */
  #indexOf(element) {
    return this.#buttons.indexOf(/** @type {HTMLElement} */ (element));
  }
}

/**
 * Not a button element, which would not flow with the text around it.
 * @param {string} word
 * @param {string} className
 */
function wordButton(word, className) {
  const button = make("span", { className, tabIndex: -1 }, word);
  button.setAttribute("role", "button");
  return button;
}

// The words as the server stored them. A tap hides a word, or brings back one that was taken out.

import { findAll, make } from "../../shared/dom.js";

const LABEL = /(\[(?:name|email|link|handle|phone|…)\])/;
// Chinese and Japanese put no spaces between words, so there each character is one.
const WORD = /([\u3040-\u9fff]|(?:(?![\u3040-\u9fff])[\p{L}\p{N}\p{M}]['’]?)*(?![\u3040-\u9fff])[\p{L}\p{N}\p{M}])/u;

/** @typedef {{shown: string, tap?: {is: "hide" | "keep", word: string}}} Token */

/**
 * @param {string} stored
 * @param {string} written the same words before anything was taken out
 * @param {string[]} removable the names and hidden words that a label may stand for
 * @returns {Token[]}
 */
export function tokensOf(stored, written, removable) {
  const parts = stored.split(LABEL);
  const longestFirst = [...removable].sort((one, other) => other.length - one.length);
  let at = 0;
  return parts.flatMap((shown, index) => {
    if (index % 2 === 0) {
      at = Math.max(at, written.indexOf(shown, at)) + shown.length;
      return shown
        .split(WORD)
        .map((word, odd) => (odd % 2 ? { shown: word, tap: { is: "hide", word } } : { shown: word }));
    }
    const isHere = (/** @type {string} */ word) =>
      written.slice(at, at + word.length).toLowerCase() === word.toLowerCase();
    const word = ["[name]", "[…]"].includes(shown) ? longestFirst.find(isHere) : undefined;
    at += word?.length ?? 1;
    return /** @type {Token[]} */ ([word ? { shown, tap: { is: "keep", word } } : { shown }]);
  });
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
   * @param {boolean} tappable
   */
  draw({ text = "", content = {}, names = [] } = {}, tappable) {
    if (this.#drawn === `${tappable} ${text}`) return;
    this.#drawn = `${tappable} ${text}`;
    const focused = this.#indexOf(document.activeElement);
    const tokens = tappable
      ? tokensOf(text, content.text ?? "", [...names, ...(content.hide ?? [])])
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

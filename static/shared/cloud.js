// Words as a calm cloud: level, in one colour, and with no numbers.

import { make } from "./dom.js";

/**
 * The commonest stand in the middle.
 * @template {WordCount} Word
 * @param {Word[]} words commonest first
 * @param {(word: Word) => Node | string} [content]
 */
export function cloud(words, content = ({ text }) => text) {
  const list = make("ul", { className: "cloud" });
  const most = Math.max(...words.map(({ count }) => count));
  list.style.setProperty("--across", Math.sqrt(words.map(({ text }) => text).join(" ").length).toFixed(1));
  for (const [place, word] of words.entries()) {
    const item = make("li", { dir: "auto" }, content(word));
    // By the root, so that a word's area grows with its count.
    const weight = most > 1 ? (Math.sqrt(word.count) - 1) / (Math.sqrt(Math.max(most, 4)) - 1) : 0.3;
    item.style.setProperty("--weight", weight.toFixed(2));
    list[place % 2 ? "prepend" : "append"](item);
  }
  return list;
}

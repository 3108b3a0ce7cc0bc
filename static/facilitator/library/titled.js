// A sentence with a title in it, which may be written in the other direction.

import { make } from "../../shared/dom.js";

const PLACE = "\ufffc";

/**
 * @param {string} title
 * @param {(title: string) => string} sentence
 * @returns {(Node | string)[]}
 */
export function withTitle(title, sentence) {
  const [before, after] = sentence(PLACE).split(PLACE);
  return [before, make("bdi", {}, title), after];
}

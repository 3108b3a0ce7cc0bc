// Grounding is the one practice that each screen shows in its own language.

import { find, findAll } from "./dom.js";

const WORDS = findAll("p", find("#grounding", HTMLTemplateElement).content).map(({ textContent }) => textContent);

/**
 * The steps added live, with the words of any grounding that is under way translated.
 * @param {Snapshot} snapshot
 */
export function addedSteps({ added, detour }) {
  const spoken = detour?.grounding ? added.filter(({ step, text }) => text && step >= detour.first) : [];
  return added.map((step) => ({ ...step, text: WORDS[spoken.indexOf(step)] ?? step.text }));
}

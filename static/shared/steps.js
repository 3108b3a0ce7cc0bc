// What screens need to know of any step, by way of its kind.

import { find, findAll } from "./dom.js";
import { KINDS } from "./generated/kinds.js";

/**
 * @param {Step} step
 * @returns {Kind<Step>}
 */
export function kindOf(step) {
  return KINDS[step.kind];
}

/** @param {Step} step */
export function choicesOf(step) {
  return kindOf(step).choices?.(step) ?? [];
}

/**
 * Whether its answers go to the facilitator.
 * @param {Step} step
 */
export function isQuestion(step) {
  return (kindOf(step).answer?.goesTo ?? "phone") !== "phone";
}

/**
 * The steps added live. Grounding is the one practice that each screen shows in its own language, from #grounding.
 * @param {Snapshot} snapshot
 */
export function addedSteps({ added, detour }) {
  if (!detour?.grounding) return added;
  const translated = findAll("p", find("#grounding", HTMLTemplateElement).content);
  const spoken = added.filter(({ step, text }) => text && step >= detour.first);
  return added.map((step) => ({ ...step, text: translated[spoken.indexOf(step)]?.textContent ?? step.text }));
}

// What screens need to know of any step, by way of its kind.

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

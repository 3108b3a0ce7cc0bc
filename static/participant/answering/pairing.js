// Works out the change between a person's first and later scores. Only their phone knows both.

import { toTwoPlaces } from "../../shared/kinds/scale.js";
import { mayBeStored } from "./answer.js";

/** @typedef {import("./notebook.js").Notebook} Notebook */

/**
 * Returns this phone's first score from the earlier askings of a scale, and the asking that it came from.
 * @param {Notebook} notebook
 * @param {number} step
 */
export function firstScore(notebook, step) {
  for (const source of notebook.askedBefore(step)) {
    const { first, score } = notebook.at(source)?.rated ?? {};
    const held = first ?? score;
    if (held !== undefined) return { score: held, source };
  }
}

/**
 * Returns the notebook's key for a step's change, which is a separate answer with its own receipt.
 * @param {number} step
 */
export function placeOfChange(step) {
  return `${step}:change`;
}

/**
 * Sends a step's change once the second score is stored, and withdraws it if either score is withdrawn.
 * @param {Notebook} notebook
 * @param {number} step
 */
export function followScores(notebook, step) {
  const place = placeOfChange(step);
  const sent = notebook.answer(place);
  const { change, source } = wantedChange(notebook, step, sent.draft);
  const isNew = change !== sent.draft.change || JSON.stringify(source) !== JSON.stringify(sent.draft.source);
  // If a newer change came too late, the one that is stored is no longer true.
  if ((isNew && change === undefined) || (sent.refused && mayBeStored(sent))) notebook.apply(place, { is: "withdraw" });
  if (!isNew) return;
  notebook.apply(place, { is: "edit", change: { change, source } });
  notebook.apply(place, { is: "send" });
}

/**
 * @param {Notebook} notebook
 * @param {number} step
 * @param {import("./answer.js").Content} asItIs
 * @returns {import("./answer.js").Content}
 */
function wantedChange(notebook, step, asItIs) {
  const own = notebook.answer(step);
  const { score, first: typed } = own.stored?.content ?? {};
  const basis = asItIs.source && notebook.at(asItIs.source);
  if (own.wish === "withdraw") return {};
  // Clearing a score from this browser does not withdraw it, so the change stays.
  if (score === undefined || (asItIs.source && !basis?.rated && basis?.wish !== "withdraw")) return asItIs;
  const { score: before = typed, source } = firstScore(notebook, step) ?? {};
  return before === undefined ? {} : { change: toTwoPlaces(score - before), source };
}

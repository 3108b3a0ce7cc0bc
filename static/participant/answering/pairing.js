// Before and after. Only this phone knows both of a person's scores, so it works out the change between them.

import { toTwoPlaces } from "../../shared/kinds/scale.js";
import { mayBeStored } from "./answer.js";

/** @typedef {import("./notebook.js").Notebook} Notebook */

/**
 * The first score that this phone holds from earlier askings of a scale, and where it has it from.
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
 * Where the notebook keeps a step's change, which is an answer with a receipt of its own.
 * @param {number} step
 */
export function placeOfChange(step) {
  return `${step}:change`;
}

/**
 * Has a step's change follow its two scores: sent once the second is stored, and withdrawn with either.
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
  // Clearing a score from this browser is no withdrawal.
  if (score === undefined || (asItIs.source && !basis?.rated && basis?.wish !== "withdraw")) return asItIs;
  const { score: before = typed, source } = firstScore(notebook, step) ?? {};
  return before === undefined ? {} : { change: toTwoPlaces(score - before), source };
}

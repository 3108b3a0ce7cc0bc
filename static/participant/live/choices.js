// A person's settings, which last from week to week. Sound does not, so that a phone used at home is silent in a hall.

import { keysUnder, recall, remember } from "../../shared/storage.js";

const SOUNDS = ["bell", "voice"];

/** @typedef {Record<string, FormDataEntryValue>} Choices */

/** @type {(choices: Choices | null, sounds: boolean) => Choices} */
const only = (choices, sounds) =>
  Object.fromEntries(Object.entries(choices ?? {}).filter(([name]) => SOUNDS.includes(name) === sounds));

/**
 * @param {string} [code] the room's
 * @returns {Choices}
 */
export function recallChoices(code) {
  const inThisRoom = recall(`${code}:comfort`);
  // Settings were first kept for each room alone.
  const lasting =
    recall("comfort") ?? inThisRoom ?? recall(keysUnder("").find((key) => key.endsWith(":comfort")) ?? "");
  return { ...only(lasting, false), ...only(inThisRoom, true) };
}

/**
 * @param {string} code
 * @param {Choices} choices
 */
export function rememberChoices(code, choices) {
  remember("comfort", only(choices, false));
  remember(`${code}:comfort`, only(choices, true));
}

/** @param {Choices} [choices] */
export function applyTextSize({ size = "100" } = recallChoices()) {
  document.documentElement.style.fontSize = `${size}%`;
}

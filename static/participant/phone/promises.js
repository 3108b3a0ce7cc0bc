// The room's own numbers, put into the sentences that say who reads what.

import { findAll } from "../../shared/dom.js";

/**
 * @param {HTMLElement} within whose `b` elements stand for the minimum, and `i` for how long the room is kept
 * @param {Welcome} welcome
 */
export function fillInPromises(within, { minimum, delete_after_days }) {
  const days = new Intl.NumberFormat(document.documentElement.lang, {
    style: "unit",
    unit: "day",
    unitDisplay: "long",
  });
  for (const blank of findAll("b", within)) blank.textContent = String(minimum);
  for (const blank of findAll("i", within)) blank.textContent = days.format(delete_after_days ?? 0);
}

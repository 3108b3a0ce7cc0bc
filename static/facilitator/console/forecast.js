// How much of the script is still to come, and so when a class will end.

import { _ } from "../wording.js";

/** @typedef {Pick<Snapshot, "schedule" | "held_at" | "skipped" | "stretched" | "activity_ends">} Standing */
/** @typedef {[start: number, stop: number]} Part the steps of one section */

/**
 * @param {Part[]} parts
 * @param {Pick<Snapshot, "skipped">} snapshot
 * @param {number} step
 */
export function isSkipped(parts, { skipped }, step) {
  return parts.some(([start, stop]) => start <= step && step < stop && skipped.includes(start));
}

/**
 * The milliseconds that each part still needs. With no place, the script has not begun.
 * @param {{planned: number}[]} steps
 * @param {Part[]} parts
 * @param {Standing} snapshot
 * @param {Place | null} place
 * @param {number} now
 */
export function timeLeftInParts(steps, parts, snapshot, place, now) {
  const current = place?.slot.step ?? -1;
  return parts.map(([start, stop]) => {
    if (snapshot.skipped.includes(start)) return 0;
    let left = place && start <= current && current < stop ? timeLeftInStep(steps[current], snapshot, place, now) : 0;
    for (let step = Math.max(start, current + 1); step < stop; step++) {
      left += steps[step].planned + (snapshot.stretched[step] ?? 0);
    }
    return left;
  });
}

/**
 * A step that waits for Next is taken to last as long as was planned.
 * @param {{planned: number}} step
 * @param {Standing} snapshot
 * @param {Place} place
 * @param {number} now
 */
function timeLeftInStep({ planned }, { schedule, held_at, activity_ends }, { slot, left }, now) {
  if (activity_ends) return Math.max(0, activity_ends - now);
  if (left === null) return Math.max(0, planned - Math.max(0, (held_at ?? now) - slot.starts));
  const later = schedule.filter(({ step, starts }) => step === slot.step && starts > slot.starts);
  return later.reduce((sum, { starts, ends }) => sum + Number(ends) - starts, left);
}

/** @param {number[]} lengths */
export function total(lengths) {
  return lengths.reduce((sum, length) => sum + length, 0);
}

/** @param {number} late in milliseconds; negative if early */
export function aheadOrBehind(late) {
  const minutes = Math.round(Math.abs(late) / 60_000);
  if (Math.abs(late) < 60_000) return _("on time");
  return late > 0 ? _("%(minutes)s min behind", { minutes }) : _("%(minutes)s min ahead", { minutes });
}

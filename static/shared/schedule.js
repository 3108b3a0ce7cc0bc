// Reading the server's schedule. The rules that make it live in Python alone.

import { locale } from "./locale.js";

/**
 * @param {Pick<Snapshot, "schedule" | "held_at" | "finishes_at">} snapshot
 * @param {number} now on the server's clock
 * @returns {Place | null}
 */
export function placeAt({ schedule, held_at, finishes_at }, now) {
  const moment = held_at ?? now;
  if (!schedule.length || moment >= (finishes_at ?? Infinity)) return null;
  const slot = schedule.filter(({ starts }) => starts <= moment).pop() ?? schedule[0];
  const left = slot.ends === null ? null : Math.max(0, slot.ends - Math.max(moment, slot.starts));
  return { slot, left, held: held_at !== null };
}

/** @param {number} milliseconds */
export function minutesAndSeconds(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * @param {number} moment
 * @param {string} [timeZone] if not the device's
 */
export function timeOfDay(moment, timeZone) {
  return new Date(moment).toLocaleTimeString(locale(), { hour: "numeric", minute: "2-digit", timeZone });
}

/**
 * A bell's few seconds are not counted down. A break, which only ends with one, is.
 * @param {Place} place
 */
export function countsDown({ slot, left }) {
  return left !== null && (!slot.strikes || slot.phase === "break");
}

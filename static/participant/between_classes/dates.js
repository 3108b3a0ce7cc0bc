// A course's dates, on this phone's clock and in its language, and which week it is.

import { find, make, setText } from "../../shared/dom.js";
import { locale } from "../../shared/locale.js";

const USUAL_CLASS_MS = 2 * 3_600_000;

/**
 * @param {number | Date} moment
 * @param {"numeric"} [year]
 */
export function dayInWords(moment, year) {
  return new Date(moment).toLocaleDateString(locale(), { weekday: "long", day: "numeric", month: "long", year });
}

/** @param {number} moment */
function dayAndHour(moment) {
  return `${dayInWords(moment)}, ${new Date(moment).toLocaleTimeString(locale(), { timeStyle: "short" })}`;
}

/**
 * The latest week that has begun. Before any has, it is the first.
 * @param {Week[]} weeks
 * @param {number} moment
 * @returns {Week | undefined}
 */
export function weekAt(weeks, moment) {
  const begun = weeks.filter(({ begins }) => begins !== null && begins <= moment);
  return begun.sort((one, other) => Number(one.begins) - Number(other.begins)).pop() ?? weeks[0];
}

/**
 * A class that has been led has begun, whatever this phone's clock says.
 * @param {Week[]} weeks
 */
export function thisWeek(weeks) {
  return weekAt(weeks, Math.max(Date.now(), ...weeks.map(({ begins, is_led }) => (is_led && begins) || 0)));
}

/** @param {Meeting} date */
function isOver({ starts, ends }) {
  return (ends ?? starts + USUAL_CLASS_MS) <= Date.now();
}

/** @param {CoursePage} course */
export function mayBeWaitingForClass({ dates }) {
  const next = dates.find((date) => !isOver(date));
  return !next || next.starts - Date.now() < USUAL_CLASS_MS;
}

/** @param {CoursePage} course */
export function drawDates({ dates, calendar, name }) {
  const next = dates.find((date) => !isOver(date));
  find("#next-class").hidden = !next;
  setText(find("#next-class time"), next ? dayAndHour(next.starts) : "");
  setText(find("#next-class bdi"), next?.place ?? "");
  find("#dates").hidden = !dates.length;
  Object.assign(find("#dates a"), { href: calendar, download: `${name}.ics` });
  const line = (/** @type {Meeting} */ date) =>
    make("li", { className: isOver(date) ? "soft" : "" }, dayAndHour(date.starts), make("bdi", {}, date.place));
  find("#dates ol").replaceChildren(...dates.map(line));
}

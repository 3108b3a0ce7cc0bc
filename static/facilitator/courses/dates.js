// A course's dates. They are typed on this computer's clock, and each is saved with its own offset from UTC.

import { find, findAll, setText } from "../../shared/dom.js";
import { call, RETRY_MS } from "../api.js";
import { confirmed } from "../confirm.js";
import { telling } from "../page.js";
import { _ } from "../wording.js";

/** @typedef {{starts: string, place: string} | null} ClassDate */

const TYPING_PAUSE_MS = 600;

/**
 * @param {string} api the course's
 * @param {ClassDate[]} dates as they are saved
 */
export function editDates(api, dates) {
  const rows = findAll("#dates li").map((row) => [...row.querySelectorAll("input")]);
  const weekly = find("#weekly", HTMLFormElement);
  const [first, place] = weekly.querySelectorAll("input");
  const state = find("#dates-state");
  let [saved, saving, timer, changes, isUnsaved] = [dates, Promise.resolve(), 0, 0, false];

  const save = telling(async () => {
    const halfTyped = rows.findIndex(([starts]) => !starts.checkValidity());
    if (halfTyped >= 0)
      return setText(
        state,
        _("Not saved yet: the date of class %(number)s is not complete.", { number: halfTyped + 1 }),
      );
    const change = changes;
    const wanted = rows.map(([starts, where], at) => {
      // One that is untouched keeps the offset of the place where it was set.
      const isUnchanged = saved[at] && starts.value === onThisClock(new Date(saved[at].starts));
      return starts.value
        ? { starts: isUnchanged ? saved[at]?.starts : withOffset(starts.value), place: where.value }
        : null;
    });
    await call("PATCH", api, { dates: wanted, dates_were: saved }).catch((problem) => {
      if (problem.error === "offline") saveAfter(RETRY_MS);
      throw problem;
    });
    saved = /** @type {ClassDate[]} */ (wanted);
    isUnsaved = change !== changes;
    if (!isUnsaved) setText(state, _("Saved. To move one class, change its date."));
  });
  /** @param {number} delay */
  const saveAfter = (delay) => {
    changes++;
    isUnsaved = true;
    setText(state, _("Not saved yet"));
    clearTimeout(timer);
    timer = setTimeout(() => {
      saving = saving.then(save);
    }, delay);
  };

  for (const [at, [starts, where]] of rows.entries()) {
    [starts.value, where.value] = dates[at] ? [onThisClock(new Date(dates[at].starts)), dates[at].place] : ["", ""];
  }
  [first.value, place.value] = rows[0].map(({ value }) => value);
  find("#dates").hidden = !dates.some(Boolean);
  find("#dates").addEventListener("input", () => saveAfter(TYPING_PAUSE_MS));
  find("#dates").addEventListener("focusout", () => isUnsaved && saveAfter(0));
  addEventListener("beforeunload", (leaving) => isUnsaved && leaving.preventDefault());
  weekly.addEventListener("submit", async (event) => {
    event.preventDefault();
    const question = {
      title: _("Set every date afresh?"),
      text: _("Any class that you moved goes back in line."),
      yes: _("Set them"),
    };
    if (rows.some(([starts]) => starts.value) && !(await confirmed(question))) return;
    for (const [week, [starts, where]] of rows.entries())
      [starts.value, where.value] = [weeksAfter(first.value, week), place.value];
    find("#dates").hidden = false;
    saveAfter(0);
  });
}

/**
 * At the same time on the clock, whatever the clocks do in between.
 * @param {string} local such as "2027-03-23T18:30"
 * @param {number} weeks
 */
function weeksAfter(local, weeks) {
  return new Date(Date.parse(`${local}Z`) + weeks * 7 * 86_400_000).toISOString().slice(0, 16);
}

/** @param {Date} moment */
function onThisClock(moment) {
  return new Date(moment.getTime() - moment.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/** @param {string} local */
function withOffset(local) {
  const moment = new Date(local);
  const offset = -moment.getTimezoneOffset();
  return `${onThisClock(moment)}:00${offset < 0 ? "-" : "+"}${new Date(Math.abs(offset) * 60_000).toISOString().slice(11, 16)}`;
}

// Merging and splitting the parts of a plan, and checking their sum against the teacher's own text.

import { _, hoursAndMinutes, ngettext } from "../../../wording.js";

/** @typedef {Required<PlanPart>} Part */

const MOST_WORDS = 3;
const ENDS_IN_A_LENGTH = /^(.+?)[\s,:(–—-]+(\d+) ?min\w*\.?\)?$/i;

/** @param {PlanPart} part a practice, or what is shown, lasts as long as it takes */
export const hasLength = ({ kind }) => kind !== "practice" && kind !== "steps";

/** @param {Partial<Part>} [given] @returns {Part} */
export function newPart(given) {
  return { name: "", kind: "activity", minutes: null, words: "", lines: [], at: 0, ...given };
}

/**
 * The second one's name stays as a note. A practice that it leads stays as a step.
 * @param {Part} first
 * @param {Part} second
 * @returns {Part}
 */
export function merged(first, second) {
  const [keeper, other] = hasLength(first) || !hasLength(second) ? [first, second] : [second, first];
  const leads = {
    text: _("Practice: %(title)s", { title: other.words }),
    shown: true,
    cue: `[practice] ${other.words}`,
  };
  const minutes = [first, second].reduce((sum, part) => sum + ((hasLength(part) && part.minutes) || 0), 0) || null;
  const between = [...(second.name ? [{ text: second.name }] : []), ...(other.kind === "practice" ? [leads] : [])];
  return { ...keeper, name: first.name, at: first.at, minutes, lines: [...first.lines, ...between, ...second.lines] };
}

/**
 * The two last as long as the one did. A short line at the cut names the second, and may give its length.
 * @param {Part} part
 * @param {number} cut how many of its lines stay with the first
 * @returns {[Part, Part]}
 */
export function split(part, cut) {
  const [line, ...later] = part.lines.slice(cut);
  const [, name = line?.text, own] = line?.text.match(ENDS_IN_A_LENGTH) ?? [];
  // Screens show a name, so nothing that reads like a remark becomes one.
  const isAName = line && !line.cue && !line.shown && name.split(" ").length <= MOST_WORDS && !/[.!?]$/.test(name);
  const whole = (hasLength(part) && part.minutes) || 0;
  const minutes = isAName && Number(own) < (whole || Infinity) ? Number(own) : Math.floor(whole / 2);
  const continued = _("%(name)s, continued", { name: part.name });
  const second = isAName ? { name, lines: later } : { name: continued, lines: part.lines.slice(cut) };
  return [
    { ...part, minutes: whole ? whole - minutes : part.minutes, lines: part.lines.slice(0, cut) },
    newPart({ ...second, minutes: minutes || null, at: part.at }),
  ];
}

/**
 * @param {Required<Plan>} plan
 * @param {number | null} stated the minutes that her text gives for the whole class
 * @param {number} minutes what the parts come to
 * @param {(minutesIn: number) => string} clock
 * @returns {{text: string, agrees: boolean}}
 */
export function checked({ parts, ends, starts }, stated, minutes, clock) {
  const open = parts.filter((part) => !part.minutes && hasLength(part)).length;
  const waiting = open
    ? ` ${ngettext("%(num)s part has no length yet.", "%(num)s parts have no length yet.", open)}`
    : "";
  const agrees = stated === null || Math.round(stated) === minutes;
  const length = hoursAndMinutes(minutes);
  let text = _("These parts come to %(length)s.", { length });
  if (stated !== null && ends && starts) {
    const times = { planned: clock(stated), time: clock(minutes) };
    text = agrees
      ? _("These parts end at %(time)s, as your plan does.", times)
      : _("Your plan ends at %(planned)s; these parts end at %(time)s.", times);
  } else if (stated !== null) {
    const planned = hoursAndMinutes(Math.round(stated));
    text = agrees
      ? _("These parts come to %(length)s, as your plan does.", { length })
      : _("Your plan lasts %(planned)s; these parts come to %(length)s.", { planned, length });
  }
  return { text: (minutes || stated ? text : "") + waiting, agrees: agrees && !open };
}

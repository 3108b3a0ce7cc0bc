// The teleprompter: what to say now, what comes next, and how long is left.

import { find, findAll, setText } from "../../shared/dom.js";
import { Fit } from "../../shared/fit.js";
import { minutesAndSeconds } from "../../shared/schedule.js";
import { choicesOf, kindOf } from "../../shared/steps.js";

const STEPS_AHEAD = 3;
const fit = new Fit(find("#views"));

/**
 * @param {DescribedStep[]} steps
 * @param {Snapshot} snapshot
 * @param {Place | null} place
 */
export function drawPrompter(steps, snapshot, place) {
  setText(find("#overall"), timeLeftOverall(steps, snapshot, place));
  if (!place) return fit.update("");
  const { slot, left } = place;
  const step = steps[slot.step];
  setText(find("#where"), [step.section, step.text && step.label].filter(Boolean).join(" · "));
  setText(find("#current"), step.text ?? step.name);
  find("#current").classList.toggle("is-cue", !step.text);
  setText(find("#choices"), choicesOf(step).join(" · "));
  setText(find("#note"), step.note ?? "");
  const upcoming = coming(steps, snapshot, slot.step);
  const lines = findAll("#coming > p");
  for (const [index, line] of lines.entries()) setText(line, upcoming[index]?.replaceAll("\n", " / ") ?? "");
  setText(find("#countdown"), left === null || slot.strikes ? "" : minutesAndSeconds(left));
  find("#countdown").classList.toggle("minor", step.kind === "say");
  setText(find("#timer-words"), timerWords(step, snapshot, place));
  fit.update(`${slot.step} ${upcoming} ${slot.phase} ${snapshot.showing?.step}`, lines.slice(1));
}

/**
 * @param {DescribedStep[]} steps
 * @param {Snapshot} snapshot
 * @param {number} current
 */
function coming(steps, { detour, added }, current) {
  const described = (/** @type {DescribedStep} */ step) => [step.label, step.text].filter(Boolean).join(": ");
  const end = detour ? detour.last + 1 : steps.length - added.length;
  const left = detour?.returns_to ?? null;
  const afterward = detour
    ? `Back to where you were${left === null ? "" : `: ${described(steps[left])}`}`
    : "The end of the script";
  return [...steps.slice(current + 1, Math.min(end, current + 1 + STEPS_AHEAD)).map(described), afterward];
}

/**
 * @param {Step} step
 * @param {Snapshot} snapshot
 * @param {Place} place
 */
function timerWords(step, { schedule, finishes_at }, place) {
  const { slot, left, held } = place;
  if (held) return "On hold";
  const waiting = slot === schedule[schedule.length - 1] && !finishes_at;
  if (waiting && left === 0) return "Next, when you are ready";
  return kindOf(step).timerWords?.(step, place) ?? "";
}

/**
 * @param {DescribedStep[]} steps
 * @param {Snapshot} snapshot
 * @param {Place | null} place
 */
function timeLeftOverall(steps, { state, detour, schedule }, place) {
  if (detour || (!place && state !== "lobby")) return "";
  const later = steps.slice(place ? place.slot.step + 1 : 0).reduce((sum, step) => sum + step.planned, 0);
  const laterParts = schedule.filter(({ step, starts }) => step === place?.slot.step && starts > place.slot.starts);
  const rest = laterParts.reduce((sum, { starts, ends }) => sum + Number(ends) - starts, 0);
  const here = place ? rest + (place.left ?? steps[place.slot.step].planned) : 0;
  return `about ${Math.max(1, Math.round((later + here) / 60_000))} min${place ? " left" : ""}`;
}

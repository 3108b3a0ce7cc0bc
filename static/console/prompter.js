// The teleprompter: what to say now, what comes next, and how long is left.

import { find, setText } from "../shared/dom.js";
import { minutesAndSeconds } from "../shared/schedule.js";
import { cue } from "../shared/words.js";

/**
 * @param {Step[]} steps
 * @param {Snapshot} snapshot
 * @param {Place | null} place
 */
export function drawPrompter(steps, snapshot, place) {
  setText(find("#overall"), timeLeftOverall(steps, snapshot, place));
  if (!place) return;
  const { slot, left } = place;
  const [step, next] = [steps[slot.step], steps[slot.step + 1]];
  setText(find("#where"), [step.section, step.text && cue(step)].filter(Boolean).join(" · "));
  setText(find("#current"), step.text ?? cue({ ...step, seconds: null }));
  find("#current").classList.toggle("is-cue", !step.text);
  setText(find("#choices"), step.options?.join(" · ") ?? "");
  setText(find("#note"), step.note ?? "");
  setText(find("#coming"), next ? [cue(next), next.text].filter(Boolean).join(": ") : "The end of the script");
  setText(find("#countdown"), left === null || step.kind === "bell" ? "" : minutesAndSeconds(left));
  find("#countdown").classList.toggle("minor", step.kind === "say");
  setText(find("#timer-words"), timerWords(step, snapshot, place));
}

/**
 * @param {Step} step
 * @param {Snapshot} snapshot
 * @param {Place} place
 */
function timerWords(step, { schedule }, { slot, left, held }) {
  if (held) return "On hold";
  const waiting = slot === schedule[schedule.length - 1];
  if (waiting && left === 0) return "Next, when you are ready";
  return step.kind === "silence" && left === null ? "For as long as you like" : "";
}

/**
 * @param {Step[]} steps
 * @param {Snapshot} snapshot
 * @param {Place | null} place
 */
function timeLeftOverall(steps, { state }, place) {
  if (!place && state !== "lobby") return "";
  const later = steps.slice(place ? place.slot.step + 1 : 0).reduce((sum, step) => sum + (step.planned ?? 0), 0);
  const here = place ? (place.left ?? steps[place.slot.step].planned ?? 0) : 0;
  return `about ${Math.max(1, Math.round((later + here) / 60_000))} min${place ? " left" : ""}`;
}

// The teleprompter: what to say now, what comes next, and how long the step has left.

import { find, findAll, make, setText } from "../../shared/dom.js";
import { Fit } from "../../shared/fit.js";
import { figure } from "../../shared/pictures.js";
import { countsDown, minutesAndSeconds, timeOfDay } from "../../shared/schedule.js";
import { choicesOf, kindOf } from "../../shared/steps.js";
import { _ } from "../wording.js";

const STEPS_AHEAD = 3;
const LONG_NOTES = 500; // Characters. More would have to shrink to fit, so they scroll instead.
/** @type {Record<string, string>} */
const PHASES = {
  prompt: _("Finding partners"),
  first: _("First speaker"),
  second: _("Second speaker"),
  third: _("Third speaker"),
  fourth: _("Fourth speaker"),
  fifth: _("Fifth speaker"),
  sixth: _("Sixth speaker"),
  seventh: _("Seventh speaker"),
  eighth: _("Eighth speaker"),
  bell: _("Bell"),
  silence: _("A short silence"),
};
const fit = new Fit(find("#views"));

/**
 * @param {DescribedStep[]} steps
 * @param {Snapshot} snapshot
 * @param {Place | null} place
 * @param {{code: string, now: number, isSkipped: (step: number) => boolean}} timetable
 */
export function drawPrompter(steps, snapshot, place, { code, now, isSkipped }) {
  if (!place) return fit.update("");
  const { slot } = place;
  const step = steps[slot.step];
  const label = step.text ? step.label : "";
  setText(
    find("#where"),
    [label.startsWith(`${step.section} ·`) ? "" : step.section, label].filter(Boolean).join(" · "),
  );
  setText(find("#current"), step.text ?? step.name);
  find("#current").classList.toggle("is-cue", !step.text);
  const isInAnActivity = step.kind === "picture" && Boolean(snapshot.activity_ends);
  const note = (isInAnActivity ? latestNote(steps, slot.step) : step.note) ?? "";
  find("#step").classList.toggle("from-notes", (step.kind === "activity" || isInAnActivity) && Boolean(note));
  find("#step").classList.toggle("long-notes", note.length > LONG_NOTES);
  drawPicture(step.kind === "picture" ? `/r/${code}/pictures/${step.picture}` : "");
  setText(find("#choices"), choicesOf(step).join(" · "));
  drawNotes(note);
  const upcoming = coming(steps, snapshot, slot.step, isSkipped);
  const lines = findAll("#coming > p");
  for (const [index, line] of lines.entries()) setText(line, upcoming[index]?.replaceAll("\n", " / ") ?? "");
  drawTimer(step, snapshot, place, now);
  fit.update(`${slot.step} ${upcoming} ${slot.phase} ${snapshot.showing?.step}`, lines.slice(1));
}

/**
 * An activity's notes stay up through any of its pictures that have none.
 * @param {DescribedStep[]} steps
 * @param {number} at
 * @returns {string | undefined}
 */
function latestNote(steps, at) {
  return steps[at].note ?? (steps[at].kind === "picture" ? latestNote(steps, at - 1) : "");
}

/** @param {string} address empty for none */
function drawPicture(address) {
  if (find("#picture").dataset.address === address) return;
  find("#picture").dataset.address = address;
  find("#picture").replaceChildren(...(address ? [figure(address, "")] : []));
}

/** @param {number} direction 1 for down, -1 for up */
export function scrollNotes(direction) {
  find("#note").scrollBy({ top: direction * find("#note").clientHeight * 0.6 });
}

/** @param {string} notes one on each line */
function drawNotes(notes) {
  if (find("#note").textContent === notes) return;
  find("#note").replaceChildren(...(notes.match(/[^\n]*\n|[^\n]+/g) ?? []).map((note) => make("span", {}, note)));
  Object.assign(find("#note"), { scrollTop: 0, tabIndex: notes.length > LONG_NOTES ? 0 : -1 });
}

/**
 * A reflection that is shown in turn is there to be read aloud.
 * @param {Step[]} steps
 * @param {Snapshot} snapshot
 */
export function drawTurn(steps, { showing, turning }) {
  if (!showing?.turn) {
    setText(find("#turn-where"), steps[Number(turning)].text ?? "");
    setText(find("#turn-text"), "");
    setText(find("#turn-next"), _("Nothing is shown just now. Next goes on with the reflections."));
    return;
  }
  const { step, text } = showing;
  const [place, count] = showing.turn;
  setText(find("#turn-where"), `${_("%(place)s of %(count)s", { place, count })} · ${steps[step].text}`);
  setText(find("#turn-text"), text ?? "");
  setText(
    find("#turn-next"),
    place < count ? _("Next shows the next one.") : _("This is the last. Next takes it down."),
  );
  fit.update(`turn ${step} ${place} ${text}`);
}

/**
 * @param {DescribedStep[]} steps
 * @param {Snapshot} snapshot
 * @param {number} current
 * @param {(step: number) => boolean} isSkipped
 */
function coming(steps, { detour, added }, current, isSkipped) {
  const described = (/** @type {DescribedStep} */ step) => [step.label, step.text].filter(Boolean).join(": ");
  const end = detour ? detour.last + 1 : steps.length - added.length;
  const lines = [];
  for (let step = current + 1; step < end && lines.length < STEPS_AHEAD; step++) {
    if (!isSkipped(step)) lines.push(described(steps[step]));
  }
  const left = detour?.returns_to ?? null;
  const back = _("Back to where you were") + (left === null ? "" : `: ${described(steps[left])}`);
  return [...lines, detour ? back : _("The end of the script")];
}

/**
 * @param {Step} step
 * @param {Snapshot} snapshot
 * @param {Place} place
 * @param {number} now
 */
function drawTimer(step, snapshot, place, now) {
  const inActivity = step.kind === "picture" && snapshot.activity_ends ? snapshot.activity_ends - now : null;
  const isOver = kindOf(step).isTimeBox && place.left === 0;
  const over = isOver ? (snapshot.held_at ?? now) - Number(place.slot.ends) : -Number(inActivity);
  const counted = inActivity ?? (countsDown(place) ? place.left : null);
  const left = counted === null ? "" : minutesAndSeconds(Math.max(0, counted));
  setText(find("#countdown"), over >= 1000 ? _("%(time)s over", { time: minutesAndSeconds(over - 999) }) : left);
  find("#countdown").classList.toggle("minor", step.kind === "say");
  setText(find("#timer-words"), timerWords(step, snapshot, place));
}

/**
 * @param {Step} step
 * @param {Snapshot} snapshot
 * @param {Place} place
 */
function timerWords(step, { schedule, finishes_at }, place) {
  const { slot, left, held } = place;
  if (held) return _("On hold");
  const waiting = slot === schedule[schedule.length - 1] && !finishes_at;
  if (waiting && left === 0) return _("Next, when you are ready");
  if (slot.phase === "break") return _("Back at %(time)s", { time: timeOfDay(Number(slot.ends)) });
  if (left === null && kindOf(step).canBeUntimed) return _("For as long as you like");
  return PHASES[slot.phase ?? ""] ?? "";
}

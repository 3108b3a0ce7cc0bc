// The time in the console's header: how long a practice has left, or a class's clock.

import { find, setText } from "../../shared/dom.js";
import { timeOfDay } from "../../shared/schedule.js";
import { aheadOrBehind, total } from "./forecast.js";

/**
 * @param {DescribedStep[]} script
 * @param {Snapshot} snapshot
 * @param {Place | null} place
 * @param {{now: number, left: number[] | null}} time `left` of each part, unless the room is off the script
 */
export function drawTime(script, { started_at, detour }, place, { now, left }) {
  const remaining = left && total(left);
  if (!document.getElementById("class-clock")) {
    const minutes = Math.max(1, Math.round(Number(remaining) / 60_000));
    return setText(find("#overall"), remaining === null ? "" : `about ${minutes} min${place ? " left" : ""}`);
  }
  const ends = now + Number(remaining);
  const planned = total(script.map((step) => step.planned));
  const step = detour ? detour.returns_to : place?.slot.step;
  setText(find("#time-of-day"), timeOfDay(now));
  setText(find("#part-in-hand"), script[step ?? -1]?.section ?? "");
  setText(find("#ends"), left ? `${place ? "Class ends" : "Class would end"} ${timeOfDay(ends)}` : "");
  setText(find("#drift"), left && started_at ? aheadOrBehind(ends - started_at - planned) : "");
}

// The time in the console's header: how long a practice has left, or a class's clock.

import { find, setText } from "../../shared/dom.js";
import { timeOfDay } from "../../shared/schedule.js";
import { _ } from "../wording.js";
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
    const about = place ? _("about %(minutes)s min left", { minutes }) : _("about %(minutes)s min", { minutes });
    return setText(find("#overall"), remaining === null ? "" : about);
  }
  const ends = now + Number(remaining);
  const planned = total(script.map((step) => step.planned));
  const step = detour ? detour.returns_to : place?.slot.step;
  setText(find("#time-of-day"), timeOfDay(now));
  setText(find("#part-in-hand"), script[step ?? -1]?.section ?? "");
  const time = timeOfDay(ends);
  const ending = place ? _("Class ends %(time)s", { time }) : _("Class would end %(time)s", { time });
  setText(find("#ends"), left ? ending : "");
  setText(find("#drift"), left && started_at ? aheadOrBehind(ends - started_at - planned) : "");
}

// Draws the script as a bar that shows how much of it is speaking, and how much silence.

import { find, make } from "../../../shared/dom.js";
import { minutesAndSeconds } from "../../../shared/schedule.js";
import { _ } from "../../wording.js";

/**
 * @param {Piece[]} pieces
 * @param {{say?: number, silence?: number, other?: number}} planned milliseconds
 */
export function drawTimeline(pieces, { say = 0, silence = 0, other = 0 }) {
  const stretches = pieces.flatMap(({ steps, included }) =>
    (included ? [{ kind: "practice", planned: included }] : steps).map((step) => {
      const stretch = make("span", { className: step.kind });
      stretch.style.flexGrow = String(step.planned);
      return stretch;
    }),
  );
  find("#timeline").replaceChildren(...stretches);

  const clock = (/** @type {number} */ length) => ({ time: minutesAndSeconds(Math.round(length / 1000) * 1000) });
  find("#times").replaceChildren(
    make("span", { className: "say" }, _("Speaking %(time)s", clock(say))),
    make("span", { className: "silence" }, _("Silence %(time)s", clock(silence))),
    other ? make("span", { className: "other" }, _("Everything else %(time)s", clock(other))) : "",
    make("span", { className: "total" }, _("Total %(time)s", clock(say + silence + other))),
  );
}

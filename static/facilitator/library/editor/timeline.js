// Draws the script as a bar that shows how much of it is speaking, and how much silence.

import { find, make } from "../../../shared/dom.js";
import { minutesAndSeconds } from "../../../shared/schedule.js";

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

  /** @type {(className: string, name: string, length: number) => HTMLElement} */
  const time = (className, name, length) =>
    make("span", { className }, `${name} ${minutesAndSeconds(Math.round(length / 1000) * 1000)}`);
  find("#times").replaceChildren(
    time("say", "Speaking", say),
    time("silence", "Silence", silence),
    other ? time("other", "Everything else", other) : "",
    time("total", "Total", say + silence + other),
  );
}

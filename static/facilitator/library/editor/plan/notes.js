// A part's notes in the plan's table. Each is private until it is marked to be shown.

import { make } from "../../../../shared/dom.js";
import { _, ngettext, pgettext } from "../../../wording.js";

/**
 * @param {PlanLine[]} lines changed in place
 * @param {{typed(): void, changed(): void, splitAt?(line: number): void}} tell `changed` draws the table again
 */
export function notesOf(lines, tell) {
  const shown = lines.filter((line) => line.shown).length;
  const counts = [
    lines.length > shown && ngettext("%(num)s private note", "%(num)s private notes", lines.length - shown),
    shown && ngettext("%(num)s shown", "%(num)s shown", shown),
  ];
  const summary = make(
    "summary",
    {},
    make("span", { className: shown ? "gentle" : "" }, counts.filter(Boolean).join(", ") || _("No notes")),
    make("bdi", {}, lines[0] ? ` · ${lines[0].text.slice(0, 200)}` : ""),
  );
  const fold = make("details", { className: "plan-notes" }, summary);
  // A manual has hundreds, and each field must be measured, so they are drawn when they are first unfolded.
  const fill = () => {
    if (fold.childElementCount > 1) return;
    fold.append(...lines.map((line, at) => row(lines, line, at, tell)), tools(lines, tell));
    fold.querySelectorAll("textarea").forEach(growToFit);
  };
  fold.addEventListener("toggle", fill);
  return { fold, fill };
}

/**
 * @param {PlanLine[]} lines
 * @param {PlanLine} line
 * @param {number} at
 * @param {Parameters<typeof notesOf>[1]} tell
 */
function row(lines, line, at, { typed, changed, splitAt }) {
  const words = make("textarea", {
    value: line.text,
    rows: 1,
    dir: "auto",
    ariaLabel: pgettext("kind of step", "Note"),
  });
  words.addEventListener("input", () => {
    line.text = words.value;
    growToFit(words);
    typed();
  });
  const tick = make("input", { type: "checkbox", checked: Boolean(line.shown) });
  tick.addEventListener("change", () => {
    line.shown = tick.checked;
    changed();
  });
  const picture = line.cue?.match(/^!\[.*\]\(picture:(\w+)\)$/)?.[1];
  const step = [
    picture ? make("img", { src: `/api/pictures/${picture}`, alt: "" }) : "",
    make("p", { dir: "auto" }, line.text),
  ];
  const remove = () => {
    lines.splice(at, 1);
    changed();
  };
  return make(
    "div",
    { className: line.shown ? "plan-line shown" : "plan-line" },
    ...(line.cue ? step : [words]),
    make(
      "p",
      { className: "row tools small" },
      line.cue ? "" : make("label", { className: "choice" }, tick, _("Show on screens")),
      splitAt ? quiet(_("Start a part here"), () => splitAt(at)) : "",
      quiet(_("Remove"), remove),
    ),
  );
}

/**
 * @param {PlanLine[]} lines
 * @param {Parameters<typeof notesOf>[1]} tell
 */
function tools(lines, { changed }) {
  const prose = lines.filter((line) => !line.cue);
  const areAllShown = prose.every((line) => line.shown);
  const showAll = () => {
    for (const line of prose) line.shown = !areAllShown;
    changed();
  };
  const add = () => {
    lines.push({ text: "" });
    changed();
  };
  const all =
    prose.length > 1
      ? quiet(areAllShown ? pgettext("notes", "Make them all private") : pgettext("notes", "Show them all"), showAll)
      : "";
  return make("p", { className: "row tools" }, quiet(_("Add a note"), add), all);
}

/**
 * @param {string} label
 * @param {() => void} act
 * @param {object} [more] properties
 */
export function quiet(label, act, more) {
  // The table is drawn again at each press, so the second half of a double click would land on another button.
  const onclick = (/** @type {MouseEvent} */ { detail }) => detail > 1 || act();
  return make("button", { className: "quiet", onclick, ...more }, label);
}

/** @param {HTMLTextAreaElement} field */
function growToFit(field) {
  field.style.height = "0";
  field.style.height = `${field.scrollHeight + 2}px`;
}

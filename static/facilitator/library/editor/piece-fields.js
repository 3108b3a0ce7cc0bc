// The fields in a piece's row: its length, and its menu.

import { make } from "../../../shared/dom.js";
import { SPEAKERS } from "../../../shared/generated/bounds.js";
import { kindOf } from "../../../shared/steps.js";
import { _, ngettext, pgettext } from "../../wording.js";

const PACES = {
  timed: pgettext("a script’s pace", "Moves on by itself"),
  led: pgettext("a script’s pace", "Waits for Next"),
  room: pgettext("a script’s pace", "Follows the room’s pace"),
};
const GROUP_SIZES = [...Array(SPEAKERS + 1).keys()].slice(2);
const SECONDS = pgettext("unit after a field", "seconds");
const MINUTES = pgettext("unit after a field", "minutes");
const MINUTES_EACH = pgettext("unit after a field", "minutes each");

/**
 * @param {Step} step
 * @param {(seconds: number, input: HTMLInputElement) => void} setLength
 */
export function lengthField(step, setLength) {
  const seconds = kindOf(step).editableSeconds?.(step);
  if (seconds === undefined) return "";
  const unit = step.kind === "silence" ? 1 : 60;
  const value = seconds === null ? "" : Number((seconds / unit).toFixed(3));
  const input = make("input", { type: "number", min: unit === 1 ? 1 : 0.5, step: "any", value });
  Object.assign(input.dataset, { unit, true: input.value });
  input.addEventListener("change", () => {
    if (input.valueAsNumber > 0) setLength(input.valueAsNumber * Number(input.dataset.unit), input);
  });
  return make("label", {}, input, " ", unit === 1 ? SECONDS : step.kind === "pairs" ? MINUTES_EACH : MINUTES);
}

/**
 * @param {Piece} piece
 * @param {string[]} titles of the practices that could be included
 * @param {(choice: string, menu: HTMLElement) => void} choose
 */
export function menuFor({ kind, text, steps: [step] }, titles, choose) {
  /** @type {(name: string, chosen: string, options: string[][]) => HTMLElement} */
  const menu = (name, chosen, options) => {
    const select = make("select", {}, ...options.map(([value, words]) => make("option", { value }, words)));
    select.value = chosen;
    select.setAttribute("aria-label", name);
    select.addEventListener("change", () => choose(select.value, select));
    return select;
  };
  if (kind === "pace") return menu(_("Pace from here"), text, Object.entries(PACES));
  if (kind === "practice") {
    const options = [...new Set([text, ...titles])].map((title) => [title, title]);
    return menu(pgettext("kind of step", "Practice"), text, options);
  }
  if (step?.kind !== "pairs") return "";
  const sizes = GROUP_SIZES.map((size) => [String(size), ngettext("%(num)s person", "%(num)s people", size)]);
  return menu(_("People in a group"), String(step.speakers), sizes);
}

/**
 * @param {SilenceStep} step
 * @param {(choice: string) => void} choose
 */
export function lockFor({ locked }, choose) {
  const title = _("Fit to N minutes leaves a locked silence alone");
  const onclick = () => choose(locked ? "" : "locked");
  return make(
    "button",
    { className: locked ? "quiet lock gentle" : "quiet lock", title, onclick },
    locked ? pgettext("a silence", "Unlock") : pgettext("a silence", "Lock"),
  );
}

/**
 * @param {PictureStep} step
 * @param {(caption: string) => void} choose
 */
export function pictureFields({ picture, text = "" }, choose) {
  const caption = make("input", {
    className: "whole",
    value: text,
    placeholder: _("Caption"),
    ariaLabel: _("Caption"),
    dir: "auto",
  });
  caption.addEventListener("change", () => choose(caption.value));
  return [make("img", { src: `/api/pictures/${picture}`, alt: "" }), caption];
}

// The form in which a scale is set up, with no syntax to know.

import { find, findAll, make, setText } from "../../../shared/dom.js";
import { LABEL_CHARACTERS, PHRASE_CHARACTERS, SCALE_ITEMS, SCALE_POINTS } from "../../../shared/generated/bounds.js";
import { pointsOf } from "../../../shared/kinds/scale.js";
import { limitLength } from "../../confirm.js";
import { _, pgettext } from "../../wording.js";
import { statementsIn } from "./statements.js";

const dialog = find("#scale", HTMLDialogElement);
const form = find("form", HTMLFormElement, dialog);
const [words, low, high, each] = ["text", "low", "high", "each"].map((name) =>
  find(`[name=${name}]`, HTMLInputElement, form),
);
const statements = find("textarea", HTMLTextAreaElement, form);
/** @type {Set<string>} */
let reversed = new Set();
/** @type {Map<number | "last", string>} by their place, so that they outlast a change of the range */
let labels = new Map();
/** @type {(scale: ScaleForm) => Promise<string>} */
let save;

/**
 * @param {ScaleStep} step
 * @param {typeof save} use which gives what went wrong, if anything. The form then stays, with all that was typed
 */
export function editScale(step, use) {
  save = use;
  const points = pointsOf(step);
  labels = new Map(points.map(({ label }, at) => [at === points.length - 1 ? "last" : at, label]));
  reversed = new Set(step.items.filter((item) => item.reversed).map(({ text }) => text));
  [words.value, low.value, high.value] = [step.text ?? "", String(step.low), String(step.high)];
  each.checked = step.labels.length > 2;
  statements.value = step.items.map(({ text }) => text).join("\n");
  setText(find("[role=status]", HTMLElement, form), "");
  drawLabels();
  drawReversed();
  dialog.showModal();
  words.select();
}

const lines = () => statementsIn(statements.value).map(({ text }) => text);

function tickThoseMarked() {
  for (const statement of statementsIn(statements.value)) if (statement.reversed) reversed.add(statement.text);
}

function drawLabels() {
  const steps = high.valueAsNumber - low.valueAsNumber;
  const isUsable = Number.isInteger(steps) && steps > 0 && steps < SCALE_POINTS;
  high.setCustomValidity(
    isUsable ? "" : _("A scale has 2 to %(most)s points, from low to high.", { most: SCALE_POINTS }),
  );
  if (!isUsable) return;
  const fields = (each.checked ? [...Array(steps + 1).keys()] : [0, steps]).map((at) => {
    const place = at === steps ? "last" : at;
    const input = limitLength(make("input", { value: labels.get(place) ?? "", dir: "auto" }), LABEL_CHARACTERS);
    input.addEventListener("input", () => labels.set(place, input.value));
    return make(
      "label",
      {},
      pgettext("above a label’s field", "%(point)s means", { point: low.valueAsNumber + at }),
      input,
    );
  });
  find("#scale-labels").replaceChildren(...fields);
}

function drawReversed() {
  const items = lines();
  statements.setCustomValidity(
    items.length > SCALE_ITEMS
      ? _("A scale can have up to %(most)s statements. These are %(count)s.", {
          most: SCALE_ITEMS,
          count: items.length,
        })
      : "",
  );
  const choices = items.slice(0, SCALE_ITEMS).map((text) => {
    const box = make("input", { type: "checkbox", checked: reversed.has(text) });
    box.addEventListener("change", () => reversed[box.checked ? "add" : "delete"](text));
    return make("label", { className: "choice small", dir: "auto" }, box, text);
  });
  find("#scale-reversed").hidden = !items.length;
  find("#scale-reversed div").replaceChildren(...choices);
}

/** Reads the typed labels. A scale spreads its labels evenly, so any gaps between them must be even. */
function chosenLabels() {
  const typed = /** @type {HTMLInputElement[]} */ (findAll("#scale-labels input")).map(({ value }) => value.trim());
  const given = typed.filter(Boolean);
  const apart = (typed.length - 1) / (given.length - 1);
  const isEven = given.length > 1 && given.every((_label, at) => typed[at * apart]);
  return isEven || !given.length ? given : null;
}

limitLength(words, PHRASE_CHARACTERS);
for (const input of [low, high, each]) input.addEventListener("input", drawLabels);
for (const update of [tickThoseMarked, drawReversed]) statements.addEventListener("input", update);
find("[name=cancel]", HTMLElement, form).addEventListener("click", () => dialog.close());
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const [chosen, done] = [chosenLabels(), find(".primary", HTMLButtonElement, form)];
  const items = lines().map((text) => ({ text, reversed: reversed.has(text) }));
  done.disabled = true;
  const problem = chosen
    ? await save({ text: words.value, low: low.valueAsNumber, high: high.valueAsNumber, labels: chosen, items })
    : _("Label both ends, or every point, or none.");
  done.disabled = false;
  setText(find("[role=status]", HTMLElement, form), problem);
  if (!problem) dialog.close();
});

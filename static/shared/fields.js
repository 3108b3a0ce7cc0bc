// The inputs that a kind of step can put on a phone's card.

import { make } from "./dom.js";
import { WORD_CHARACTERS } from "./generated/bounds.js";

/**
 * @param {{text?: string}} step
 * @returns {Field}
 */
export function textField(step) {
  return typedField(step, make("textarea", { rows: 5 }));
}

/**
 * @param {{text?: string}} step
 * @returns {Field}
 */
export function wordField(step) {
  return typedField(step, make("input", { type: "text", maxLength: WORD_CHARACTERS, enterKeyHint: "send" }));
}

/**
 * @param {{text?: string}} step
 * @param {HTMLTextAreaElement | HTMLInputElement} box
 * @returns {Field}
 */
function typedField(step, box) {
  Object.assign(box, { dir: "auto", autocomplete: "off" });
  box.setAttribute("aria-label", step.text ?? "");
  return {
    element: box,
    read: () => ({ text: box.value }),
    show({ text = "" }, readOnly) {
      if (box.value !== text) box.value = text;
      box.readOnly = readOnly;
    },
  };
}

/**
 * @param {{text?: string, options: string[]}} step
 * @returns {Field}
 */
export function choiceField({ text = "", options }) {
  const radios = options.map((_, value) => make("input", { type: "radio", name: "choice", value }));
  const labels = options.map((option, at) => make("label", { className: "choice", dir: "auto" }, radios[at], option));
  const group = make("div", { className: "options" }, ...labels);
  group.setAttribute("role", "radiogroup");
  group.setAttribute("aria-label", text);
  return {
    element: group,
    read: () => ({ choice: radios.findIndex(({ checked }) => checked) }),
    show({ choice }, readOnly) {
      for (const [at, radio] of radios.entries()) Object.assign(radio, { checked: at === choice, disabled: readOnly });
    },
  };
}

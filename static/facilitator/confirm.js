// Asking the facilitator something, in a dialog.

import { make } from "../shared/dom.js";
import { PHRASE_CHARACTERS } from "../shared/generated/bounds.js";
import { _ } from "./wording.js";

/**
 * Keeps the dialog open until it is short enough. `maxLength` would cut pasted words off without a sign.
 * @param {HTMLInputElement} input
 * @param {number} [longest]
 */
export function limitLength(input, longest = PHRASE_CHARACTERS) {
  input.addEventListener("input", () => {
    const isTooLong = [...input.value].length > longest;
    input.setCustomValidity(isTooLong ? _("Please keep this to %(limit)s characters.", { limit: longest }) : "");
  });
  return input;
}

/** @type {Map<string, string>} what was typed and did not get through, by the question that it answered */
const unsent = new Map();

/**
 * Asks for a line of text and hands it to `use`. If that fails, the next asking starts from it.
 * @param {{title: string, text: string, label: string, value?: string, yes: string, longest?: number, required?: boolean}} question
 * @param {(text: string) => Promise<Refusal | null | void>} use which fails by throwing, or by giving a refusal
 */
export async function askForText({ label, value = "", longest, required = true, ...question }, use) {
  const key = `${question.title}\n${value}`;
  const input = make("input", {
    type: "text",
    value: unsent.get(key) ?? value,
    dir: "auto",
    ariaLabel: label,
    required,
  });
  unsent.delete(key);
  const sure = await confirmed({ ...question, no: _("Cancel") }, limitLength(input, longest));
  const text = input.value.trim();
  if (!sure || (required && !text)) return;
  unsent.set(key, text);
  if (!(await use(text))) unsent.delete(key);
}

/**
 * @param {{title: string, text: string, yes: string, no?: string, clickerAfter?: number}} question
 *   An empty `no` leaves that button out. `clickerAfter` lets a clicker's Next say yes, after that many milliseconds,
 *   so a double press cannot.
 * @param {...HTMLElement} fields
 * @returns {Promise<boolean>}
 */
export function confirmed({ title, text, yes, no = _("Not yet"), clickerAfter = Infinity }, ...fields) {
  /** @type {(HTMLElement | string)[]} */
  const buttons = [
    no && make("button", { type: "button", onclick: () => dialog.close() }, no),
    make("button", { value: "yes", className: "primary" }, yes),
  ];
  const dialog = make(
    "dialog",
    { ariaLabel: title },
    make("h2", {}, title),
    make("p", { className: "soft" }, text),
    make(
      "form",
      { method: "dialog", className: "stack" },
      ...fields,
      make("div", { className: "actions" }, ...buttons),
    ),
  );
  const opened = performance.now();
  dialog.addEventListener("keydown", (event) => {
    if (event.key === "PageUp") dialog.close();
    if (event.key === "PageDown" && !event.repeat && performance.now() - opened >= clickerAfter) dialog.close("yes");
    if (event.key === "F5") event.preventDefault();
    event.stopPropagation();
  });
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}

// Asking the facilitator something, in a dialog.

import { make } from "../shared/dom.js";

/**
 * @param {{title: string, text: string, label: string, value?: string, yes: string}} question
 * @returns {Promise<string>} what was typed, or "" if the question was dismissed
 */
export async function typed({ label, value = "", ...question }) {
  const input = make("input", { type: "text", value, dir: "auto", ariaLabel: label, required: true });
  return (await confirmed({ ...question, no: "Cancel" }, input)) ? input.value.trim() : "";
}

/**
 * @param {{title: string, text: string, yes: string, no?: string, clickerAfter?: number}} question
 *   `clickerAfter` lets a clicker's Next say yes, after that many milliseconds, so a double press cannot.
 * @param {...HTMLElement} fields
 * @returns {Promise<boolean>}
 */
export function confirmed({ title, text, yes, no = "Not yet", clickerAfter = Infinity }, ...fields) {
  /** @type {HTMLElement[]} */
  const buttons = [
    make("button", { type: "button", onclick: () => dialog.close() }, no),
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

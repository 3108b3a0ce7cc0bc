// Ask before something that cannot be undone.

import { make } from "./dom.js";

/**
 * @param {{title: string, text: string, yes: string, no?: string, clickerAfter?: number}} question
 *   `clickerAfter` lets a clicker's Next say yes, after that many milliseconds, so a double press cannot.
 * @returns {Promise<boolean>}
 */
export function confirmed({ title, text, yes, no = "Not yet", clickerAfter = Infinity }) {
  const buttons = [make("button", { value: "" }, no), make("button", { value: "yes", className: "primary" }, yes)];
  const dialog = make(
    "dialog",
    { ariaLabel: title },
    make("h2", {}, title),
    make("p", { className: "soft" }, text),
    make("form", { method: "dialog", className: "actions" }, ...buttons),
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

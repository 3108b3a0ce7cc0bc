// The keyboard, and clickers, which send PageDown and PageUp, and F5 and Escape in turn from one button.

import { find } from "../../shared/dom.js";

/** @type {Record<string, string>} */
const ACTION_OF_KEY = {
  " ": "forward",
  arrowright: "forward",
  pagedown: "forward",
  arrowleft: "back",
  pageup: "back",
  h: "hold",
  f5: "hold",
  escape: "hold",
  "+": "extend",
  "=": "extend",
  e: "end",
  b: "blank",
  ".": "blank",
  g: "ground",
  r: "ring",
};

/**
 * @param {Record<string, () => void>} actions
 * @param {() => boolean} isInLobby there, F5 is left to reload the page
 */
export function listenForKeys(actions, isInLobby) {
  const letterKeys = find("#letter-keys", HTMLInputElement);
  // A clicker should keep working while a rehearsal's phone has the focus.
  const preview = document.querySelector("iframe");
  const hearPreview = () =>
    preview?.contentWindow?.addEventListener("keydown", (event) => /^(Page|F5)/.test(event.key) && onKey(event));
  preview?.addEventListener("load", hearPreview);
  if (preview?.contentDocument?.readyState === "complete") hearPreview();
  addEventListener("keydown", onKey);

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const dialog = /** @type {HTMLDialogElement | null} */ (document.querySelector("dialog[open]"));
    if (dialog) {
      if (/^(Page|F5)/.test(event.key)) event.preventDefault();
      if (event.key.startsWith("Page")) dialog.close();
      return;
    }
    if (document.querySelector(".console.over") || (event.key === "F5" && isInLobby())) return;
    const action = actions[ACTION_OF_KEY[event.key.toLowerCase()]];
    if (!action || event.ctrlKey || event.metaKey || event.altKey || belongsToThePage(event)) return;
    // Speech input types letters by accident, so they can be switched off.
    if (/^\S$/.test(event.key) && !letterKeys.checked) return;
    event.preventDefault();
    if (!event.repeat) action();
  }

  // A dialog hands the focus back to the button that opened it, where Space would open it again.
  // Its `close` event comes a frame late, and a key can be quicker.
  new MutationObserver((changes) => {
    const ofDialog = changes.some(({ target }) => target instanceof HTMLDialogElement);
    if (ofDialog && !document.querySelector("dialog[open]")) find("#views").focus();
  }).observe(document.body, { subtree: true, attributeFilter: ["open"] });
  // After a click, Space should mean Next again and not press the same button.
  addEventListener("click", ({ detail, target }) => {
    if (detail && target instanceof Element && !target.closest("dialog")) {
      /** @type {HTMLElement | null} */ (target.closest("a, button, summary, [type=checkbox]"))?.blur();
    }
  });
  // The same goes for a menu that was opened by a click.
  addEventListener("pointerdown", ({ target }) => {
    if (target instanceof HTMLSelectElement) target.addEventListener("change", () => target.blur(), { once: true });
  });
}

/** @param {KeyboardEvent} event */
function belongsToThePage({ key, target }) {
  if (!(target instanceof Element) || key.startsWith("Page")) return false;
  return target.matches(key === " " ? "button, summary, input, select, textarea" : "select, textarea, [type=text]");
}

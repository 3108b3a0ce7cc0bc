// The facilitator's notes: saved as they are typed, and kept in this browser until the server has them.

import { find, setText } from "../../shared/dom.js";
import { recall, remember } from "../../shared/storage.js";
import { call } from "../api.js";

const TYPING_PAUSE_MS = 400;
const RETRY_MS = 3000;

/** @param {string} api the room's address */
export function saveNotesAsTyped(api) {
  const box = find("#notes", HTMLTextAreaElement);
  const key = `notes:${api}`;
  let timer = 0;

  async function save() {
    const notes = box.value;
    try {
      await call("PUT", `${api}/notes`, { notes });
      if (notes !== box.value) return;
      remember(key, null);
      setText(find("#notes-state"), "· saved");
    } catch {
      saveAfter(RETRY_MS);
    }
  }

  /** @param {number} delay */
  function saveAfter(delay) {
    remember(key, box.value);
    setText(find("#notes-state"), "· not saved yet");
    clearTimeout(timer);
    timer = setTimeout(save, delay);
  }

  box.addEventListener("input", () => saveAfter(TYPING_PAUSE_MS));
  if (recall(key) !== null) {
    box.value = recall(key);
    saveAfter(0);
  }
}

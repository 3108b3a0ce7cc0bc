// Getting a script into the box: from a file, or pasted from Word or a web page.

import { find } from "../../../shared/dom.js";
import { UPLOAD_BYTES } from "../../../shared/generated/bounds.js";
import { call } from "../../api.js";
import { telling } from "../../page.js";

/**
 * @param {HTMLTextAreaElement} box
 * @param {(text: string) => Promise<void>} replaceText
 */
export function acceptScripts(box, replaceText) {
  const open = telling(async (/** @type {File | undefined} */ file) => {
    if (!file) return;
    const form = new FormData();
    // Send at most one byte past the limit, which is enough for the server to refuse the file as too large.
    form.set("file", file.slice(0, UPLOAD_BYTES + 1), file.name);
    await replaceText((await call("POST", "/api/drafts/file", form)).text);
  });

  const picker = find("#file", HTMLInputElement);
  find("#choose-file").addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    await open(picker.files?.[0]);
    picker.value = "";
  });
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    open(event.dataTransfer.files[0]);
  });

  // Word ends each paragraph with a single line break, which in plain text would only be wrapping.
  box.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const paragraphs = event.clipboardData?.getData("text/html").match(/<p[\s>]/gi) ?? [];
    const lines = text.split(/\r?\n/).filter((line) => line.trim());
    if (lines.length < 2 || paragraphs.length * 2 < lines.length) return;
    event.preventDefault();
    // Deprecated, but the only way to insert text that the browser's own undo can take back.
    document.execCommand("insertText", false, lines.join("\n\n"));
  });
}

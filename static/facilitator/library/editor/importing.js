// Getting things into the editor: a script from a file or pasted from Word, and pictures that are dropped or pasted.

import { find } from "../../../shared/dom.js";
import { onFiles, tell, telling } from "../../page.js";
import { _ } from "../../wording.js";
import { addPictures, addSlides, isPicture, textOf } from "../files.js";

const A_WHOLE_TEXT = 40; // Characters. Less is only an edit.

/**
 * @typedef {object} Editor
 * @property {(text: string) => Promise<boolean>} open gives false if that leaves this page
 * @property {() => void} pasted
 * @property {(target: Element | null) => (pictures: AddedPicture[]) => Promise<unknown>} placeFor
 *   fixes the place now, since sending takes a while
 */

/**
 * @param {HTMLTextAreaElement} box
 * @param {Editor} editor
 */
export function acceptFiles(box, editor) {
  const take = telling(async (/** @type {File[]} */ files, /** @type {Element | null} */ target) => {
    const [pictureFiles, [first, ...others]] = [files.filter(isPicture), files.filter((file) => !isPicture(file))];
    const place = editor.placeFor(first ? null : target);
    const notice = new Text(_("Reading…")); // Removing this leaves any message that has since taken its place.
    find("#message").replaceChildren(notice);
    const text = first && (await textOf(first));
    const { pictures, problems } = await addPictures(pictureFiles);
    if (text && !(await editor.open(text))) return;
    if (pictures.length) await place(pictures);
    if (others.length)
      problems.push(_("Only the first document was opened. To open several, start a course from them."));
    notice.remove();
    if (problems.length) tell(problems.join(" "));
  });

  /** @type {Element | null} */
  let pressed = null;
  /** @type {(buttons: string, picker: string, use: (files: File[]) => unknown) => void} */
  const choosing = (buttons, selector, use) => {
    const picker = find(selector, HTMLInputElement);
    addEventListener("click", ({ target }) => {
      if (!(target instanceof Element && target.matches(buttons))) return;
      pressed = target.closest("#pieces > li");
      picker.click();
    });
    onFiles(picker, use);
  };
  choosing("#choose-file", "#file", (files) => take(files, null));
  choosing("[data-chooses=picture]", "#picture-files", (files) => take(files, pressed));
  choosing(
    "[data-chooses=slides]",
    "#slides-file",
    telling(async (/** @type {File[]} */ [file]) => {
      const place = editor.placeFor(pressed);
      tell(_("Making a picture of each page…"));
      await place(await addSlides(file));
    }),
  );

  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    take([...event.dataTransfer.files], event.target instanceof Element ? event.target : null);
  });

  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const files = [...(event.clipboardData?.files ?? [])];
    // Word puts a picture of the copied words beside them. A copied file comes with its name.
    if (files.length && (!text.trim() || text.includes(files[0].name))) {
      event.preventDefault();
      take(files, document.activeElement);
    } else if (event.target === box) {
      if (text.length > A_WHOLE_TEXT) editor.pasted();
      pasteParagraphs(event, text);
    }
  });
}

/**
 * Word ends each paragraph with a single line break, which in plain text would only be wrapping.
 * @param {ClipboardEvent} event
 * @param {string} text
 */
function pasteParagraphs(event, text) {
  const paragraphs = event.clipboardData?.getData("text/html").match(/<p[\s>]/gi) ?? [];
  const lines = text.split(/\r?\n/).filter((line) => line.trim());
  if (lines.length < 2 || paragraphs.length * 2 < lines.length) return;
  event.preventDefault();
  // Deprecated, but the only way to insert text that the browser's own undo can take back.
  document.execCommand("insertText", false, lines.join("\n\n"));
}

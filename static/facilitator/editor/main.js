// The editor: the server reads the text as it is typed, and makes each one-click change to it.

import { find, pageData, setText } from "../../shared/dom.js";
import { call, onClick, tell, telling } from "../api.js";
import { counted } from "../words.js";
import { Draft } from "./draft.js";
import { acceptScripts } from "./importing.js";
import { Preview } from "./preview.js";
import { drawTimeline } from "./timeline.js";

const TYPING_PAUSE_MS = 250;

const box = find("#text", HTMLTextAreaElement);
const draft = new Draft(pageData("#saved"), box);
const edit = telling(applyEdit);
const preview = new Preview(edit);
let previewedText = "";
let typingTimer = 0;

async function refresh() {
  drawState();
  const { text } = draft;
  const { pieces, planned } = await call("POST", "/api/drafts/read", { text });
  if (text !== draft.text) return;
  previewedText = text;
  preview.draw(pieces);
  drawTimeline(pieces, planned);
  const suggested = preview.pieces.flatMap(({ remarks }) => remarks).filter(({ seconds }) => seconds).length;
  find("#accept-all").hidden = !suggested;
  setText(find("#accept-all"), `Accept ${counted(suggested, "suggested silence")}`);
}

function drawState() {
  setText(find("#save-state"), draft.unsaved ? "Not saved yet" : draft.text && "Saved");
  find("#discard").hidden = !draft.unsaved;
  find("#redo").hidden = !draft.canRedo;
  find("#undo").toggleAttribute("disabled", !draft.canUndo);
}

/** @param {import("./preview.js").Change} change */
async function applyEdit(change) {
  const { text } = draft;
  // A click on a preview that has not caught up with the text would change the wrong line.
  if ((change.piece ?? change.at) !== undefined && text !== previewedText) return;
  const edited = await call("POST", "/api/drafts/edit", { text, ...change });
  if (text !== draft.text) return;
  if (edited.text === text) tell("That changed nothing.");
  draft.replace(edited.text);
  await refresh();
  const added = change.do === "add" ? preview.pieces[Number(change.piece) + 1] : undefined;
  if (added?.steps.every(({ text }) => text)) selectWords(added);
}

/**
 * Selects a new piece's stand-in words, ready to be typed over.
 * @param {Piece} piece
 */
function selectWords({ line, text }) {
  const lineStart = draft.text.split("\n", line - 1).join("\n").length;
  const start = draft.text.indexOf(text, lineStart);
  box.setSelectionRange(start, start);
  box.focus();
  box.setSelectionRange(start, start + text.length);
}

/**
 * @param {string} selector of a form with one number in it
 * @param {Edit["do"]} verb
 */
function editOnSubmit(selector, verb) {
  const input = find(`${selector} input`, HTMLInputElement);
  find(selector).addEventListener("submit", (event) => {
    event.preventDefault();
    edit({ do: verb, [input.name]: input.valueAsNumber });
  });
  return input;
}

box.addEventListener("input", () => {
  draft.keep();
  drawState();
  clearTimeout(typingTimer);
  typingTimer = setTimeout(telling(refresh), TYPING_PAUSE_MS);
});
acceptScripts(box, (text) => {
  draft.replace(text);
  return refresh();
});
editOnSubmit("#space-out", "space_out");
const minutes = editOnSubmit("#fit", "fit");
minutes.addEventListener("input", () => {
  setText(find("#fit button"), `Fit to ${counted(minutes.valueAsNumber || 0, "minute")}`);
});
onClick("#accept-all", () => applyEdit({ do: "accept" }));
for (const action of /** @type {const} */ (["undo", "redo", "discard"])) {
  onClick(`#${action}`, () => {
    draft[action]();
    return refresh();
  });
}
onClick("#save", () => draft.save().then(drawState));
onClick("#done", async () => {
  const id = await draft.save();
  if (id) location.assign(`/console/scripts/${id}`);
});
onClick("#rehearse", async () => {
  const script = await draft.save();
  if (script) location.assign(`/console/rooms/${(await call("POST", "/api/rooms", { script, rehearsal: true })).id}`);
});
telling(async () => {
  await refresh();
  if (pageData("#saved").gone) tell("This script is no longer in your library. Anything unsaved is still here.");
})();

// The editor: the server reads the text as it is typed, and makes each one-click change to it.

import { find, pageData, setText } from "../../../shared/dom.js";
import { call, RETRY_MS, Refused } from "../../api.js";
import { confirmed } from "../../confirm.js";
import { Draft } from "../../draft.js";
import { leaveFor, onClick, tell, telling } from "../../page.js";
import { _, listed, ngettext } from "../../wording.js";
import { acceptDecimalCommas } from "./decimal-comma.js";
import { EditedScript } from "./edited-script.js";
import { acceptFiles } from "./importing.js";
import { MovableAgenda } from "./movable-agenda.js";
import { Planning } from "./plan/planning.js";
import { Preview } from "./preview.js";
import { drawTimeline } from "./timeline.js";

const TYPING_PAUSE_MS = 250;

const CONFLICTS = {
  stale: {
    title: _("This script has changed elsewhere"),
    text: _(
      "A newer version was saved in another tab or browser. Save yours as a separate script, and nothing is lost.",
    ),
    yes: _("Save as a copy"),
  },
  not_found: {
    title: _("This script has been deleted"),
    text: _("It is no longer in your library, but your text is still here."),
    yes: _("Save it again"),
  },
};

const box = find("#text", HTMLTextAreaElement);
const script = new EditedScript(pageData("#saved"), (error) =>
  confirmed(error === "stale" ? CONFLICTS.stale : CONFLICTS.not_found),
);
const { draft } = script;
const preview = new Preview(edit);
const agenda = new MovableAgenda(
  (time) => edit({ do: "set_start", time }),
  (part, to) => edit({ do: "move", part, to }),
);
const planning = new Planning(script, edit);
let previewedText = "";
let previewProblem = "";
let refreshTimer = 0;
let edits = Promise.resolve();

async function refresh() {
  drawState();
  const { text } = draft;
  /** @type {PreviewReply} */
  const reading = await call("POST", `/api/drafts/read?script=${script.id ?? ""}`, { text }).catch((problem) => {
    previewProblem = problem.message;
    if (problem.error === "offline") refreshAfter(RETRY_MS);
    throw problem;
  });
  if (text !== draft.text) return;
  previewedText = text;
  preview.draw(reading.pieces, reading.titles);
  agenda.draw(reading, script.id);
  drawTimeline(reading.pieces, reading.planned);
  planning.follow(reading);
  const suggested = preview.pieces.flatMap(({ remarks }) => remarks).filter(({ seconds }) => seconds).length;
  const leftOut = new Set(preview.pieces.flatMap(({ left_out }) => left_out || []));
  find("#left-out").hidden = !leftOut.size;
  const things = listed(leftOut.size > 3 ? [...[...leftOut].slice(0, 3), "…"] : [...leftOut]);
  setText(find("#left-out"), _("Left out: %(things)s", { things }));
  find("#accept-all").hidden = !suggested;
  setText(
    find("#accept-all"),
    ngettext("Accept %(num)s suggested silence", "Accept %(num)s suggested silences", suggested),
  );
}

/** @param {number} delay */
function refreshAfter(delay) {
  clearTimeout(refreshTimer);
  refreshTimer = setTimeout(refreshUnasked, delay);
}

/** Takes down no message but its own. That of a Save which has just failed must stay to be read. */
async function refreshUnasked() {
  try {
    await refresh();
    if (find("#message").textContent === previewProblem) tell("");
    previewProblem = "";
  } catch (problem) {
    if (!(problem instanceof Refused)) throw problem;
    tell(problem.message);
  }
}

function drawState() {
  if (box.value !== draft.text) {
    const { scrollTop } = box;
    Object.assign(box, { value: draft.text, scrollTop });
  }
  setText(find("#save-state"), draft.unsaved ? _("Not saved yet") : script.id && draft.text ? _("Saved") : "");
  find("#discard").hidden = !draft.unsaved;
  find("#other-draft").hidden = !draft.others.length;
  find("#redo").hidden = !script.canRedo;
  find("#undo").toggleAttribute("disabled", !script.canUndo);
}

/**
 * Queues a one-click change, so that it is not dropped while another is being made.
 * @param {import("./preview.js").Change} change
 * @param {() => number | undefined} [pieceNow] gives its piece's index when its turn comes
 * @returns {Promise<boolean>} whether it was made
 */
async function edit(change, pieceNow) {
  let isMade = false;
  const apply = telling(async () => {
    isMade = await applyEdit(change, pieceNow);
  });
  edits = edits.then(apply).then(() => preview.showTrueLength(change));
  await edits;
  return isMade;
}

/** @type {typeof edit} */
async function applyEdit(change, pieceNow) {
  if (draft.text !== previewedText) await refresh();
  const [{ text }, piece] = [draft, pieceNow?.()];
  const edited =
    (!pieceNow || piece !== undefined) &&
    (await call("POST", `/api/drafts/edit?script=${script.id ?? ""}`, { text, ...change, piece }));
  if (!edited || text !== draft.text) {
    tell(_("The text changed meanwhile, so that was not done. Please try again."));
    return false;
  }
  const asking = { title: _("Fit it anyway?"), text: edited.warning, yes: _("Fit anyway"), no: _("Leave it as it is") };
  if (edited.warning && !(await confirmed(asking))) return false;
  if (edited.text === text && !change.plan) tell(_("That changed nothing."));
  script.replace(edited.text);
  await refresh();
  const added = change.do === "add" ? preview.pieces[Number(piece) + 1] : undefined;
  if (added?.kind === "scale") preview.openScale(Number(piece) + 1);
  else if (added?.steps.every(({ text }) => text) && !["practice", "pace"].includes(added.kind)) selectWords(added);
  return true;
}

/**
 * @param {Element | null} target a step's row, the box, or a part of the plan
 * @returns {(pictures: AddedPicture[]) => Promise<unknown>}
 */
function placeFor(target) {
  const row = target?.closest("#pieces > li");
  const line = target === box ? draft.text.slice(0, box.selectionStart).split("\n").length : 0;
  const piece =
    row instanceof HTMLElement
      ? preview.pieces[Number(row.dataset.piece)]
      : preview.pieces.filter((each) => each.line <= line).pop();
  return (pictures) => {
    if (planning.table.isOpen) return planning.table.addPictures(pictures, target);
    const change = /** @type {const} */ ({ do: "add_pictures", pictures });
    return piece ? edit(change, () => preview.placeOf(piece)) : edit(change);
  };
}

async function save() {
  if (!(await planning.table.settle())) return false;
  await edits;
  const { text } = draft;
  const saved = await script.save();
  if (saved) history.replaceState(null, "", `/console/scripts/${script.id}/edit`);
  if (draft.text !== text) await refresh();
  drawState();
  if (!saved) setText(find("#save-state"), _("Not saved"));
  return saved;
}

/**
 * A file that is opened over a saved script is another script, and Back returns to this one.
 * @param {string} text
 */
async function startAnother(text) {
  const another = new Draft("draft:new", { text: "", version: 0 });
  another.takeUp();
  another.text = text;
  await leaveFor("/console/scripts/new");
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

box.readOnly = false; // Read-only until now, as loading the draft would overwrite any typing.
box.addEventListener("input", () => {
  draft.text = box.value;
  drawState();
  tell("");
  refreshAfter(TYPING_PAUSE_MS);
});
acceptFiles(box, {
  async open(text) {
    if (script.id) return startAnother(text).then(() => false);
    planning.askAgain();
    script.replace(text);
    await refresh();
    return true;
  },
  pasted: () => planning.askAgain(),
  placeFor,
});
acceptDecimalCommas();
editOnSubmit("#space-out", "space_out");
const minutes = editOnSubmit("#fit", "fit");
minutes.addEventListener("input", () => {
  setText(find("#fit button"), ngettext("Fit to %(num)s minute", "Fit to %(num)s minutes", minutes.valueAsNumber || 0));
});
onClick("#start-class", () => edit({ do: "start_class" }));
find("#left-out").addEventListener("click", () => preview.showNextLeftOut());
find("#accept-all").addEventListener("click", () => edit({ do: "accept" }));
const actions = /** @type {const} */ ({ undo: "undo", redo: "redo", discard: "discard", "other-draft": "showOther" });
for (const [button, action] of Object.entries(actions)) {
  find(`#${button}`).addEventListener(
    "click",
    telling(async () => {
      await planning.table.settle();
      script[action]();
      await refresh();
      planning.followUndo();
      if (action === "discard" && script.id) await save(); // Saving also fetches any newer version.
    }),
  );
}
onClick("#save", save);
onClick("#done", async () => {
  if (draft.text !== previewedText) await refresh();
  if ((await planning.isReadyToLead()) && (await save())) await leaveFor(`/console/scripts/${script.id}`);
});
onClick("#rehearse", async () => {
  if (!(await save())) return;
  const room = await call("POST", "/api/rooms", { script: script.id, rehearsal: true });
  await leaveFor(`/console/rooms/${room.id}`);
});
telling(async () => {
  await refresh();
  if (pageData("#saved").gone) tell(_("This script is no longer in your library. Anything unsaved is still here."));
  else if (script.id && draft.version !== draft.saved.version) {
    tell(_("This unsaved text is based on an earlier version. Discard shows the newest."));
  }
})();

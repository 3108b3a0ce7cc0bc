// A script's recording page: starts the built-in voice, shows its progress, and uploads a file.

import { find, pageData, parsePage, setText, showWhen } from "../../shared/dom.js";
import { follow, PAGE_VERSION } from "../../shared/follow.js";
import { MEGABYTE, RECORDING_BYTES } from "../../shared/generated/bounds.js";
import { refreshFrom } from "../../shared/refresh.js";
import { call, RETRY_MS, Refused } from "../api.js";
import { confirmed } from "../confirm.js";
import { onClick, onFiles, redraw, tell, telling } from "../page.js";
import { refreshPage } from "../refresh.js";
import { _ } from "../wording.js";
import { VoiceTrial } from "./voice-trial.js";

const ASK_EVERY_MS = 500;

/** @type {{id: string, making: JobStatus}} */
const script = pageData("#recording");
const api = `/api/scripts/${script.id}`;
const panel = find("#making");
const picker = find("#file", HTMLInputElement);
const trial = new VoiceTrial(api);
/** @type {Parameters<typeof draw>[0]["state"]} */
let shown = "idle";
let isForTrial = false; // The voice is being offered or downloaded so that she can hear a step, and not yet the whole.
let timer = 0;
let turn = 0; // A reply is dropped if anything has been drawn since it was asked for.

/** @param {JobStatus | {state: "sending", share?: never, why?: never, can_download?: never}} making */
function draw({ state, share, why, can_download }) {
  const isBusy = state !== "idle" && state !== "failed";
  const bar = find("progress", HTMLProgressElement, panel);
  shown = state;
  panel.hidden = state === "idle";
  find("#ways").inert = isBusy;
  showWhen(panel, can_download ? "offer" : state);
  setText(find("#why"), why ?? "");
  if (share === undefined) bar.removeAttribute("value");
  else bar.value = share;
  turn++;
  clearTimeout(timer);
  if (isBusy && state !== "sending") timer = setTimeout(ask, ASK_EVERY_MS);
}

async function ask() {
  const asked = turn;
  try {
    /** @type {JobStatus} */
    const making = await call("GET", `${api}/making`);
    if (asked !== turn) return;
    tell("");
    if (making.state !== "idle") draw(making);
    else if (isForTrial) await hear();
    else await showNewRecording();
  } catch (problem) {
    if (!(problem instanceof Refused)) throw problem;
    tell(problem.message);
    if (asked === turn) timer = setTimeout(ask, RETRY_MS);
  }
}

async function showNewRecording() {
  if (!(await refreshPage())) return;
  trial.restoreChoices();
  draw({ state: "idle" });
  document.getElementById("download")?.focus();
}

/**
 * Follows what is done elsewhere, such as an edit in another tab. While there is a job, `ask` does that.
 * @param {string} html
 * @param {boolean} ok
 */
function showChanges(html, ok) {
  const fresh = parsePage(html);
  refreshFrom(fresh, ok);
  if (!ok) return;
  trial.restoreChoices();
  if (shown !== "idle" && shown !== "failed") {
    find("#ways").inert = true;
    return;
  }
  /** @type {typeof script} */
  const { making } = JSON.parse(find("#recording", HTMLElement, fresh).textContent ?? "");
  isForTrial &&= making.state === "idle" && Boolean(document.querySelector("#hear[data-needs-download]"));
  if (!isForTrial) draw(making);
}

async function hear() {
  isForTrial = false;
  if (shown !== "idle") draw({ state: "idle" });
  try {
    await trial.play();
  } catch (problem) {
    if (!(problem instanceof Refused && problem.canDownload)) throw problem;
    isForTrial = true;
    begin({ state: "failed", why: problem.message, can_download: true });
  }
}

/** @param {boolean} download whether the voice may be fetched first */
async function speak(download) {
  isForTrial = false;
  trial.stop();
  begin(await call("POST", `${api}/making`, { voice: "built_in", pace: trial.pace, download }));
}

/** @param {Parameters<typeof draw>[0]} making */
function begin(making) {
  draw(making);
  panel.scrollIntoView({ block: "nearest" });
}

async function mayReplace() {
  const text = _("The one that it has now stays only with rooms that have ended.");
  const hasOne = document.getElementById("remove");
  return !hasOne || confirmed({ title: _("Replace the recording?"), text, yes: _("Replace it"), no: _("Keep it") });
}

/** @param {File} file */
async function upload(file) {
  if (file.size > RECORDING_BYTES)
    return tell(
      _("That file is too large. A recording can have up to %(size)s.", {
        size: _("%(size)s MB", { size: RECORDING_BYTES / MEGABYTE }),
      }),
    );
  if (!(await mayReplace())) return;
  isForTrial = false;
  begin({ state: "sending" });
  try {
    await call("PUT", `${api}/recording`, file);
    await showNewRecording();
  } catch (problem) {
    draw({ state: "idle" });
    throw problem;
  }
}

onClick("#speak", async () => (await mayReplace()) && speak(false));
onClick("#hear", hear);
onClick("#download-voice", async () => (isForTrial ? begin(await call("POST", `${api}/voice`)) : speak(true)));
onClick("#cancel", async () => {
  isForTrial = false;
  draw(await call("DELETE", `${api}/making`));
});
onClick("#choose", async () => picker.click());
onFiles(picker, ([file]) => telling(upload)(file));
onClick("#still-fits", async () => {
  await call("POST", `${api}/recording/words`);
  await showNewRecording();
  tell(_("The handout now has the new words."));
});
onClick("#remove", async () => {
  const text = _("Rooms that have ended keep theirs, and your takes stay.");
  if (!(await confirmed({ title: _("Remove the recording?"), text, yes: _("Remove it"), no: _("Keep it") }))) return;
  await call("DELETE", `${api}/recording`);
  redraw("choose");
});
draw(script.making);
follow(location.href, showChanges, { version: PAGE_VERSION });

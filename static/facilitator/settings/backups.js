// Back up and Restore.

import { find, make } from "../../shared/dom.js";
import { call } from "../api.js";
import { confirmed } from "../confirm.js";
import { onClick, telling } from "../page.js";
import { refreshPage } from "../refresh.js";
import { _ } from "../wording.js";

const picker = find("#backup-file", HTMLInputElement);
/** @type {string | undefined} the time of the last backup, while a new one is being made */
let lastBefore;

/** @param {...string} lines */
function say(...lines) {
  find("#backup-news").replaceChildren(...lines.map((line) => make("p", { dir: "auto" }, line)));
}

document.addEventListener("submit", ({ target }) => {
  if (target !== document.getElementById("back-up")) return;
  lastBefore = find("#last-backup").dataset.at;
  say(_("Your backup is being made. With many recordings, that takes a few minutes. Stay on this page."));
});

export function noticeFinishedBackup() {
  if (lastBefore === undefined || lastBefore === find("#last-backup").dataset.at) return;
  lastBefore = undefined;
  say(_("Your backup is in your downloads."));
}

onClick("#restore", async () => picker.click());
picker.addEventListener("change", async () => {
  const [file] = picker.files ?? [];
  if (!file) return;
  picker.disabled = true;
  await telling(restore)(file);
  Object.assign(picker, { disabled: false, value: "" });
});

/** @param {File} file */
async function restore(file) {
  const { html, any } = await sending(file, "/api/restore/preview", _("Reading the backup…"));
  // Drawn by our own server, which has escaped it.
  const list = make("div", { className: "coming-back", tabIndex: 0, innerHTML: html });
  const question = any
    ? {
        title: _("Bring these back?"),
        text: _("Nothing that is here will change."),
        yes: _("Restore"),
        no: _("Cancel"),
      }
    : { title: _("Nothing is missing"), text: _("What this backup holds is already here."), yes: _("Close"), no: "" };
  if (!(await confirmed(question, list)) || !any) return;
  say(...(await sending(file, "/api/restore", _("Restoring. Stay on this page."))).lines);
  await refreshPage();
}

/**
 * @param {File} file
 * @param {string} path
 * @param {string} meanwhile
 */
function sending(file, path, meanwhile) {
  say(meanwhile);
  return call("POST", path, file).finally(say);
}

// A script's take-home page, where the teacher chooses its practices and writes its homework.

import { find, findAll, pageData } from "../../shared/dom.js";
import { ATTACHMENT_BYTES } from "../../shared/generated/bounds.js";
import { call } from "../api.js";
import { confirmed } from "../confirm.js";
import { about } from "../library/files.js";
import { Notes, saveBeforeLinks } from "../notes.js";
import { onClick, onFiles, redraw, redrawAfter, tell } from "../page.js";
import { _ } from "../wording.js";

/** @type {{id: string, going: string[]}} */
const { id, going } = pageData("#take-home");
const api = `/api/scripts/${id}/home`;
saveBeforeLinks([new Notes(api, "homework"), new Notes(`/api/scripts/${id}/prompts`, "prompts")]);

const boxes = /** @type {HTMLInputElement[]} */ (findAll(".take-home-list input"));
for (const box of boxes) {
  box.addEventListener("click", (click) => {
    const practices = boxes.filter(({ checked }) => checked).map(({ value }) => value);
    click.preventDefault(); // The tick comes with the redrawn page, so it never shows what was not saved.
    redrawAfter(() => call("PUT", api, { practices }), box.id);
  });
}

find("#add").addEventListener("submit", (event) => {
  event.preventDefault();
  const { value } = find("#to-add", HTMLSelectElement);
  redrawAfter(() => call("PUT", api, { practices: [...going, value] }), `goes-${value}`);
});

const attachments = `/api/scripts/${id}/attachments`;
const picker = find("#attachment-files", HTMLInputElement);
onClick("#attach", async () => picker.click());
onFiles(picker, async (files) => {
  const problems = /** @type {string[]} */ ([]);
  for (const file of files) {
    tell(_("Attaching %(name)s…", { name: file.name }));
    const address = `${attachments}?${new URLSearchParams({ name: file.name })}`;
    await call("POST", address, file.slice(0, ATTACHMENT_BYTES + 1)).catch((problem) =>
      problems.push(about(file, problem)),
    );
  }
  tell(problems.join(" "));
  if (problems.length === files.length) return;
  if (problems.length)
    await confirmed({ title: _("Not all were attached"), text: problems.join(" "), yes: _("Close"), no: "" });
  redraw("attach");
});
for (const button of findAll("[data-detaches]")) {
  button.onclick = () => redrawAfter(() => call("DELETE", `${attachments}/${button.dataset.detaches}`), "attach");
}

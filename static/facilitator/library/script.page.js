// A script's page: its agenda, and the buttons that open a room, duplicate, rename and delete.

import { find, make } from "../../shared/dom.js";
import { DAYS_TO_UNDELETE, TITLE_CHARACTERS } from "../../shared/generated/bounds.js";
import { call } from "../api.js";
import { askForText, confirmed } from "../confirm.js";
import { leaveFor, onClick, submitsOnce } from "../page.js";
import { _, pgettext } from "../wording.js";
import { drawSavedAgenda } from "./saved-agenda.js";

const script = find("#script").dataset;
const { id } = script;
const title = find("h1").textContent ?? "";

if (document.getElementById("agenda")) drawSavedAgenda(script);

submitsOnce("form.side");

onClick("#duplicate", async () => {
  const copy = await call("POST", `/api/scripts/${id}/copy`);
  await leaveFor(`/console/scripts/${copy.id}/edit`);
});

onClick("#rename", () => {
  const question = {
    title: _("Rename"),
    text: _("Classes that include it follow. Past rooms keep the name they had."),
    label: _("Title"),
    yes: _("Rename"),
  };
  return askForText({ ...question, value: title, longest: TITLE_CHARACTERS }, async (name) => {
    await call("POST", `/api/scripts/${id}/rename`, { title: name, version: Number(script.version) });
    location.reload();
  });
});

onClick("#delete", async () => {
  /** @type {{classes: string[]}} */
  const { classes } = await call("GET", `/api/scripts/${id}/classes`);
  const kept = _("You can bring it back from the library for %(days)s days.", { days: DAYS_TO_UNDELETE });
  const included = _("These include it, and cannot be led until you take it out of them:");
  const text = classes.length ? `${kept} ${included}` : kept;
  const named = classes.length ? [make("ul", {}, ...classes.map((name) => make("li", { dir: "auto" }, name)))] : [];
  const answers = { yes: pgettext("a script", "Delete it"), no: pgettext("a script", "Keep it") };
  if (!(await confirmed({ title: _("Delete “%(title)s”?", { title }), text, ...answers }, ...named))) return;
  await call("DELETE", `/api/scripts/${id}`);
  await leaveFor("/console/scripts");
});

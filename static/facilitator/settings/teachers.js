// Adding and removing teachers.

import { make } from "../../shared/dom.js";
import { TITLE_CHARACTERS } from "../../shared/generated/bounds.js";
import { call } from "../api.js";
import { askForText, confirmed } from "../confirm.js";
import { onClick, telling } from "../page.js";
import { refreshPage } from "../refresh.js";
import { _ } from "../wording.js";

/** @type {Record<string, (name: string) => Promise<unknown>>} */
const ACTIONS = {
  async relink(name) {
    const text = _("It opens all that is theirs. Any earlier link stops working, and they are signed out.");
    if (await confirmed({ title: _("A new link for %(name)s?", { name }), text, yes: _("Make it"), no: _("Cancel") }))
      await add(name, true);
  },
  async remove(name) {
    const text = _("Their link and remotes stop working at once. Their scripts and rooms are kept.");
    if (await confirmed({ title: _("Remove %(name)s?", { name }), text, yes: _("Remove"), no: _("Cancel") }))
      await remove(name, false);
  },
  async erase(name) {
    const text = _("Their scripts, recordings, courses, rooms and answers will be gone for good.");
    const question = {
      title: _("Delete all that is %(name)s’s?", { name }),
      text,
      yes: _("Delete for good"),
      no: _("Keep it"),
    };
    if (await confirmed(question)) await remove(name, true);
  },
};

onClick("#add-teacher", () => {
  const question = { title: _("Add a teacher"), text: _("Only you see this name."), label: _("Name"), yes: _("Add") };
  return askForText({ ...question, longest: TITLE_CHARACTERS }, (name) => add(name, false));
});

document.addEventListener("click", ({ target }) => {
  const action = target instanceof HTMLElement && ACTIONS[target.dataset.does ?? ""];
  if (action) telling(action)(target.closest("li")?.dataset.name ?? "");
});

/**
 * @param {string} name
 * @param {boolean} returning
 */
async function add(name, returning) {
  const { link } = await call("POST", "/api/teachers", { name, returning });
  const where = link.startsWith("https:")
    ? ""
    : _("It works only on this computer. For one that works elsewhere, first let people join from anywhere.");
  const field = make("input", { className: "whole small", value: link, readOnly: true, ariaLabel: _("Their link") });
  field.addEventListener("focus", () => field.select());
  const text = `${_("Copy it now, and send it to them privately. It is shown only this once.")} ${where}`;
  await confirmed({ title: _("The link for %(name)s", { name }), text, yes: _("Done"), no: "" }, field);
  await refreshPage();
}

/**
 * @param {string} name
 * @param {boolean} erase
 */
async function remove(name, erase) {
  await call("POST", "/api/teachers/remove", { name, erase });
  await refreshPage();
}

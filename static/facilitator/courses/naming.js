// Asking for a course's name.

import { TITLE_CHARACTERS } from "../../shared/generated/bounds.js";
import { call } from "../api.js";
import { askForText } from "../confirm.js";
import { leaveFor } from "../page.js";
import { _ } from "../wording.js";

export const NAME = { label: _("Name of the course"), longest: TITLE_CHARACTERS };

/**
 * Makes a course, and goes to its page.
 * @param {string} path of the call that makes it
 * @param {{title: string, text: string, value?: string}} question
 */
export function startCourse(path, question) {
  return askForText({ ...NAME, ...question, yes: _("Start the course") }, async (name) => {
    await leaveFor(`/console/courses/${(await call("POST", path, { name })).id}`);
  });
}

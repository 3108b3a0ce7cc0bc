// Several files at once into a new course: each becomes a script, and those are its classes in order.

import { make } from "../../shared/dom.js";
import { randomHex } from "../../shared/storage.js";
import { call } from "../api.js";
import { askForText, confirmed } from "../confirm.js";
import { NAME } from "../courses/naming.js";
import { leaveFor, tell } from "../page.js";
import { _, listed, ngettext } from "../wording.js";
import { about, addPictures, inOrder, isPicture, textOf } from "./files.js";
import { withTitle } from "./titled.js";

/** @param {File[]} files pictures among them go where a Markdown file names them */
export function startCourseFrom(files) {
  const documents = inOrder(files.filter((file) => !isPicture(file)));
  if (!documents.length) return Promise.resolve(tell(_("Choose the Word, PDF or text file of each class.")));
  const text = _("Its classes will be, in this order: %(files)s.", {
    files: listed(documents.map(({ name }) => name)),
  });
  return askForText({ ...NAME, title: _("Start a course"), text, yes: _("Start the course") }, async (name) => {
    const { pictures, problems } = await addPictures(files.filter(isPicture));
    const scripts = [];
    for (const file of documents) {
      tell(_("Reading %(file)s…", { file: file.name }));
      try {
        scripts.push(await saved(await textOf(file), pictures));
      } catch (problem) {
        problems.push(about(file, problem));
      }
    }
    if (!scripts.length) return tell(problems.join(" "));
    const course = await call("POST", "/api/courses", { name });
    await call("PATCH", `/api/courses/${course.id}`, { to_come: scripts.map(({ id }) => id) });
    tell("");
    await sumUp(scripts, problems);
    await leaveFor(`/console/courses/${course.id}`);
  });
}

/**
 * Where there is doubt it is taken as a plan, since that shows nobody her directions.
 * @param {string} text
 * @param {AddedPicture[]} pictures
 * @returns {Promise<{id: string, title: string, isAPlan: boolean}>}
 */
async function saved(text, pictures) {
  /** @type {PreviewReply} */
  const { pieces, may_be_a_plan: isAPlan } = await call("POST", "/api/drafts/read", { text });
  const named = pictures.filter(({ name }) => pieces.some(({ needs }) => needs.toLowerCase() === name?.toLowerCase()));
  const edits = [named.length && { do: "add_pictures", pictures: named }, isAPlan && { do: "make_class" }];
  let script = { text };
  for (const edit of edits) if (edit) script = await call("POST", "/api/drafts/edit", { ...script, ...edit });
  return { ...(await call("POST", "/api/scripts", { ...script, once: randomHex() })), isAPlan };
}

/**
 * @param {{title: string, isAPlan: boolean}[]} scripts
 * @param {string[]} problems
 */
function sumUp(scripts, problems) {
  const asAPlan = (/** @type {string} */ title) => _("%(title)s: a plan. Its prose is private notes.", { title });
  const asSpeech = (/** @type {string} */ title) => _("%(title)s: words to speak, shown to all.", { title });
  const lines = scripts.map(({ title, isAPlan }) => make("li", {}, ...withTitle(title, isAPlan ? asAPlan : asSpeech)));
  const list = make("ul", {}, ...lines, ...problems.map((problem) => make("li", { className: "gentle" }, problem)));
  const title = ngettext("The course has %(num)s class", "The course has %(num)s classes", scripts.length);
  return confirmed(
    { title, text: _("Look each one over before you lead it."), yes: _("Open the course"), no: "" },
    list,
  );
}

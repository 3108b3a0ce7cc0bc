// Moving a room into a course or out of one, once the teacher has read what that will do.

import { call } from "../api.js";
import { confirmed } from "../confirm.js";
import { redrawAfter, telling } from "../page.js";
import { _ } from "../wording.js";

let isAsking = false;

/**
 * @param {string} room its id
 * @param {string} course its id, or empty for none
 * @param {string} focus the id of the control to come back to
 */
export async function moveRoom(room, course, focus) {
  if (isAsking) return;
  isAsking = true;
  await telling(async () => {
    const { effects } = await call("GET", `/api/rooms/${room}/moving?course=${course}`);
    const question = course
      ? { title: _("Move this room into the course?"), yes: _("Move it in") }
      : { title: _("Take this room out of the course?"), yes: _("Take it out") };
    if (await confirmed({ ...question, text: effects.join(" "), no: _("Leave it") }))
      await redrawAfter(() => call("PATCH", `/api/rooms/${room}`, { course: course || null }), focus);
  })();
  isAsking = false;
}

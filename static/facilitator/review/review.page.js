// The review page.

import { find, make } from "../../shared/dom.js";
import { call } from "../api.js";
import { confirmed } from "../confirm.js";
import { Notes, saveBeforeLinks } from "../notes.js";
import { leaveFor, onClick, redrawAfter, tell, telling } from "../page.js";
import { Released } from "../released.js";
import { Board } from "./board.js";
import { Curator } from "./curator.js";
import { ScaleBoard, WordBoard } from "./question-section.js";

const api = `/api/rooms/${find("#room").dataset.id}`;
/** @type {Map<number, Board | WordBoard | ScaleBoard>} */
const boards = new Map();

const released = new Released(api, draw);
const curator = new Curator(api, released);
telling(() => released.refresh())();
released.follow();
const notes = [new Notes(api, "private"), new Notes(api, "sponsor")];
saveBeforeLinks(notes);
addEventListener("pointerdown", ({ target }) => target === find("#message") || tell(""));

document.querySelector("#move")?.addEventListener("submit", (event) => {
  event.preventDefault();
  redrawAfter(() => call("PATCH", api, { course: find("#course", HTMLSelectElement).value || null }), "course");
});

onClick("#delete", async () => {
  const text = "Its answers, themes and notes will be gone for good. Exports that you have made are not affected.";
  if (!(await confirmed({ title: "Delete this room?", text, yes: "Delete for good", no: "Keep it" }))) return;
  await call("DELETE", api);
  for (const field of notes) field.discard();
  await leaveFor("/console");
});

/** @param {ReviewQuestion[] | null} questions */
function draw(questions) {
  if (!questions) {
    released.stop();
    const why = "This room has been deleted, or you have been signed out.";
    find(".questions").replaceChildren(make("p", { className: "soft" }, why));
  }
  for (const question of questions ?? []) {
    const section = document.getElementById(`question-${question.step}`);
    const Kind = section?.querySelector(".scores") ? ScaleBoard : question.cloud ? WordBoard : Board;
    if (boards.has(question.step)) boards.get(question.step)?.update(question);
    else if (section) boards.set(question.step, new Kind(question, curator));
  }
}

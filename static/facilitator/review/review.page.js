// The review page.

import { find, findAll, make, parsePage } from "../../shared/dom.js";
import { follow, PAGE_VERSION } from "../../shared/follow.js";
import { call } from "../api.js";
import { confirmed } from "../confirm.js";
import { moveRoom } from "../courses/moving.js";
import { Notes, saveBeforeLinks } from "../notes.js";
import { leaveFor, onClick, tell, telling } from "../page.js";
import { Released } from "../released.js";
import { _ } from "../wording.js";
import { Board } from "./board.js";
import { Curator } from "./curator.js";
import { ScaleBoard, WordBoard } from "./question-section.js";

const { id = "" } = find("#room").dataset;
const api = `/api/rooms/${id}`;
/** @type {Map<number, Board | WordBoard | ScaleBoard>} */
const boards = new Map();

const released = new Released(api, draw);
const curator = new Curator(api, released);
telling(() => released.refresh())();
released.follow();
const notes = [new Notes(api, "private"), new Notes(api, "sponsor")];
saveBeforeLinks(notes);
follow(location.href, (html, ok) => ok && catchUp(parsePage(html)), { version: PAGE_VERSION });
addEventListener("pointerdown", () => tell(""));

addEventListener("submit", (event) => {
  if (event.target !== document.getElementById("move")) return;
  event.preventDefault();
  moveRoom(id, find("#course", HTMLSelectElement).value, "course");
});

onClick("#delete", async () => {
  const gone = _("Its answers, themes and notes will be gone for good. Exports that you have made are not affected.");
  const text = `${gone} ${find("#delete").dataset.also}`;
  if (!(await confirmed({ title: _("Delete this room?"), text, yes: _("Delete for good"), no: _("Keep it") }))) return;
  await call("DELETE", api);
  for (const field of notes) field.discard();
  await leaveFor("/console/past");
});

/**
 * Takes over what has changed around the cards. Replacing the whole page would lose searches and half-typed notes.
 * @param {Document} fresh
 */
function catchUp(fresh) {
  for (const field of notes) field.catchUp(fresh);
  for (const part of findAll("[data-follows]")) {
    const now = fresh.getElementById(part.id);
    if (now && now.outerHTML !== part.outerHTML) part.replaceWith(now);
  }
  const added = findAll(".questions > section", fresh).filter((section) => !document.getElementById(section.id));
  if (!added.length) return;
  document.querySelector(".questions > p")?.remove();
  find(".questions").append(...added);
  released.overtake();
}

/** @param {ReviewQuestion[] | null} questions */
function draw(questions) {
  if (!questions) {
    const why = _("This room has been deleted, or you have been signed out.");
    find(".questions").replaceChildren(make("p", { className: "soft" }, why));
  }
  for (const question of questions ?? []) {
    const section = document.getElementById(`question-${question.step}`);
    const Kind = section?.querySelector(".scores") ? ScaleBoard : question.cloud ? WordBoard : Board;
    if (boards.has(question.step)) boards.get(question.step)?.update(question);
    else if (section) boards.set(question.step, new Kind(question, curator));
  }
}

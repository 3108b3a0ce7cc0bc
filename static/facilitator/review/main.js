// The review page.

import { find } from "../../shared/dom.js";
import { call } from "../api.js";
import { confirmed } from "../confirm.js";
import { leaveFor, onClick, tell, telling } from "../page.js";
import { Board } from "./board.js";
import { Curator } from "./curator.js";
import { Notes } from "./notes.js";

const api = `/api/rooms/${find("#room").dataset.id}`;
/** @type {Map<number, Board>} */
const boards = new Map();

const curator = new Curator(api, (questions) => {
  for (const question of questions) {
    if (!document.querySelector(`#question-${question.step} .groups`)) continue;
    if (!boards.has(question.step)) boards.set(question.step, new Board(question, curator));
    boards.get(question.step)?.draw(question);
  }
});
telling(() => curator.refresh())();
const notes = new Notes(api);
addEventListener("pointerdown", ({ target }) => target === find("#message") || tell(""));

onClick("#delete", async () => {
  const text = "Its answers, themes and notes will be gone for good. Exports that you have made are not affected.";
  if (!(await confirmed({ title: "Delete this room?", text, yes: "Delete for good", no: "Keep it" }))) return;
  await call("DELETE", api);
  notes.discard();
  await leaveFor("/console");
});

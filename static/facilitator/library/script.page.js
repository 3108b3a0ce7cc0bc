// A script's page: its agenda, and the buttons that open a room, duplicate, rename and delete.

import { find, pageData } from "../../shared/dom.js";
import { TITLE_CHARACTERS } from "../../shared/generated/bounds.js";
import { call } from "../api.js";
import { askForText, confirmed } from "../confirm.js";
import { leaveFor, onClick, submitsOnce } from "../page.js";
import { Agenda } from "./agenda.js";

const { id, version } = find("#script").dataset;
const title = find("h1").textContent ?? "";

if (document.getElementById("agenda")) new Agenda(() => id ?? null).draw(pageData("#parts"));

submitsOnce("form.side");

onClick("#duplicate", async () => {
  const copy = await call("POST", `/api/scripts/${id}/copy`);
  await leaveFor(`/console/scripts/${copy.id}/edit`);
});

onClick("#rename", () => {
  const question = { title: "Rename", text: "Past rooms keep the name they had.", label: "Title", yes: "Rename" };
  return askForText({ ...question, value: title, longest: TITLE_CHARACTERS }, async (name) => {
    await call("POST", `/api/scripts/${id}/rename`, { title: name, version: Number(version) });
    location.reload();
  });
});

onClick("#delete", async () => {
  const text = "Any recording and homework go with it. Rooms that used it keep their own copy.";
  if (!(await confirmed({ title: `Delete “${title}”?`, text, yes: "Delete for good", no: "Keep it" }))) return;
  await call("DELETE", `/api/scripts/${id}`);
  await leaveFor("/console");
});

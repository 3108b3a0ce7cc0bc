// A script's page: duplicate, rename and delete.

import { find } from "../../shared/dom.js";
import { call, onClick } from "../api.js";
import { confirmed, typed } from "../confirm.js";

const { id, version } = find("#script").dataset;
const title = find("h1").textContent ?? "";

onClick("#duplicate", async () => {
  const copy = await call("POST", `/api/scripts/${id}/copy`);
  location.assign(`/console/scripts/${copy.id}/edit`);
});

onClick("#rename", async () => {
  const text = "Past rooms keep the name they had.";
  const name = await typed({ title: "Rename", text, label: "Title", value: title, yes: "Rename" });
  if (!name) return;
  await call("POST", `/api/scripts/${id}/rename`, { title: name, version: Number(version) });
  location.reload();
});

onClick("#delete", async () => {
  const text = "Rooms that used it keep their own copy.";
  if (!(await confirmed({ title: `Delete “${title}”?`, text, yes: "Delete for good", no: "Keep it" }))) return;
  await call("DELETE", `/api/scripts/${id}`);
  location.assign("/console");
});

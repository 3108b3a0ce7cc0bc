// The ways back: to a script's earlier version, and from its deletion.

import { find } from "../../shared/dom.js";
import { call } from "../api.js";
import { confirmed } from "../confirm.js";
import { leaveFor, onClick } from "../page.js";
import { _, pgettext } from "../wording.js";

const { id, version } = find("#script").dataset;

const shown = document.querySelector(".versions [aria-current]");
shown?.scrollIntoView({ block: "nearest" });

onClick("#go-back", async () => {
  const to = Number(find("#go-back").dataset.to);
  await call("POST", `/api/scripts/${id}/go-back`, { to, version: Number(version) });
  await leaveFor(`/console/scripts/${id}`);
});

onClick("#undelete", async () => {
  await call("POST", `/api/scripts/${id}/undelete`);
  await leaveFor(`/console/scripts/${id}`);
});

onClick("#purge", async () => {
  const text = _("Its earlier versions, recording and homework go with it. Rooms that used it keep their own copy.");
  if (
    !(await confirmed({
      title: _("Delete it for good?"),
      text,
      yes: _("Delete for good"),
      no: pgettext("a script", "Keep it"),
    }))
  )
    return;
  await call("POST", `/api/scripts/${id}/purge`);
  await leaveFor("/console");
});

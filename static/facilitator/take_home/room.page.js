// A room's take-home page, with the button that updates it from its script.

import { find } from "../../shared/dom.js";
import { call } from "../api.js";
import { confirmed } from "../confirm.js";
import { onClick, redraw } from "../page.js";
import { _ } from "../wording.js";

onClick("#update", async () => {
  const text = _(
    "This room will offer its script’s practices, recordings and homework as they are now. What it had is not kept.",
  );
  if (!(await confirmed({ title: _("Change what this room offers?"), text, yes: _("Change it"), no: _("Leave it") })))
    return;
  await call("POST", `/api/rooms/${find("#room").dataset.id}/home`);
  redraw("handout");
});

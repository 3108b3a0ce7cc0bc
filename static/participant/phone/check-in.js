// "Please check on me". It goes by itself, with nothing that an answer carries except the room's pass.

import { find, showWhen } from "../../shared/dom.js";
import { randomHex } from "./notebook.js";
import { post } from "./outbox.js";

const RETRY_MS = 2000;

/** @param {import("./notebook.js").Notebook} notebook */
export function offerCheckIn(notebook) {
  const form = find("#check-in-form", HTMLFormElement);
  const send = find("button", HTMLButtonElement, form);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const request = { pass: notebook.welcome?.pass, id: randomHex(), name: new FormData(form).get("name") };
    send.disabled = true;
    let reply = await post("/api/check-ins", request);
    while (reply.passing) {
      showWhen(form, "retrying");
      await new Promise((wake) => setTimeout(wake, RETRY_MS));
      reply = await post("/api/check-ins", request);
    }
    showWhen(form, reply.error ? "refused" : "sent");
    if (!reply.error) form.reset();
    send.disabled = false;
  });
}

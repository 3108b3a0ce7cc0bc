// "Please check on me". The request shares only the room's pass with answers, so it cannot be linked to one.

import { find, findAll, showWhen } from "../../shared/dom.js";
import { randomHex } from "../../shared/storage.js";
import { post, RETRY_MS } from "./outbox.js";

const OUTCOME_SHOWN_MS = 60_000;

export class CheckIn {
  #form = find("#check-in-form", HTMLFormElement);
  #dialog = find("#check-in", HTMLDialogElement);
  #notebook;
  #busy = false;

  /** @param {import("./notebook.js").Notebook} notebook which keeps the request through a reload */
  constructor(notebook) {
    this.#notebook = notebook;
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (notebook.checkIn?.id) return;
      notebook.checkIn = { id: randomHex(), name: String(new FormData(this.#form).get("name")), status: "sending" };
    });
    this.#form.addEventListener("input", () => this.#forgetSettled());
    for (const opener of findAll("[data-opens=check-in]"))
      opener.addEventListener("click", () => this.#forgetSettled());
    this.#dialog.addEventListener("close", () => this.#forgetSettled());
    this.#forgetSettled();
  }

  /** Forgets a finished request, so that its status is not taken for that of the next. */
  #forgetSettled() {
    if (!this.#notebook.checkIn?.id) this.#notebook.checkIn = null;
  }

  draw() {
    const { id, name, status } = this.#notebook.checkIn ?? {};
    const input = find("input", HTMLInputElement, this.#form);
    if (name && input.value !== name) input.value = name;
    input.readOnly = find("button", HTMLButtonElement, this.#form).disabled = Boolean(id);
    showWhen(this.#form, status);
    showWhen(find("#check-in-news"), !this.#dialog.open && status);
    if (id && !this.#busy) this.#send(id, name);
  }

  /**
   * @param {string} id
   * @param {string} [name]
   */
  async #send(id, name) {
    this.#busy = true;
    const reply = await post("/api/check-ins", { pass: this.#notebook.welcome?.pass, id, name });
    if (this.#notebook.checkIn?.id === id) {
      const settled = { status: reply.error ? "refused" : "sent" };
      this.#notebook.checkIn = reply.passing ? { id, name, status: "retrying" } : settled;
    }
    if (reply.passing) await new Promise((wake) => setTimeout(wake, RETRY_MS));
    else setTimeout(() => this.#dialog.open || this.#forgetSettled(), OUTCOME_SHOWN_MS);
    if (!reply.passing && !reply.error) this.#form.reset();
    this.#busy = false;
  }
}

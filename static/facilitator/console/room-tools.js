// What the facilitator can do besides moving through the script.

import { find, findAll, make } from "../../shared/dom.js";
import { LIVE_POLL_OPTIONS, PHRASE_CHARACTERS } from "../../shared/generated/bounds.js";
import { call } from "../api.js";
import { askForText, confirmed, limitLength } from "../confirm.js";
import { _ } from "../wording.js";

const HELP_CONTACT = {
  title: _("Help contact"),
  text: _("Phones show this on their first card and under “Steady myself”."),
  label: _("Help contact"),
  yes: _("Save"),
  required: false,
};

export class RoomTools {
  #commands;
  #switches = findAll("[data-switch]");
  #language = find("#wall-language", HTMLSelectElement);
  /** @type {Snapshot | undefined} */
  #snapshot;
  #inLobby = false;

  /** @param {import("./commands.js").Commands} commands */
  constructor(commands) {
    this.#commands = commands;
    for (const button of this.#switches) button.addEventListener("click", () => this.flip(button.dataset.switch ?? ""));
    find("#ask").addEventListener("click", () => this.#ask());
    find("#help-contact").addEventListener("click", () => this.#setHelpContact());
    this.#language.addEventListener("change", async () => {
      const refusal = await commands.send({ do: "wall_language", language: this.#language.value });
      if (refusal) this.#language.value = this.#snapshot?.wall_language ?? "";
    });
  }

  /**
   * @param {Snapshot} snapshot
   * @param {string} state
   */
  draw(snapshot, state) {
    if (snapshot.wall_language !== this.#snapshot?.wall_language) this.#language.value = snapshot.wall_language;
    this.#snapshot = snapshot;
    const shown = { ...snapshot, blanked: this.#commands.counts.wall_blank ?? snapshot.blanked };
    for (const button of this.#switches) {
      button.setAttribute("aria-pressed", String(shown[/** @type {keyof Snapshot} */ (button.dataset.shows)]));
    }
    // Setting up is the job in hand until the room starts.
    if (this.#inLobby !== (state === "lobby"))
      this.#inLobby = find("#set-up", HTMLDetailsElement).open = state === "lobby";
  }

  /** @param {string} verb */
  flip(verb) {
    const on = find(`[data-switch=${verb}]`).getAttribute("aria-pressed") !== "true";
    return this.#commands.send(/** @type {Command} */ ({ do: verb, on }));
  }

  // The fields outlive their dialog, so a question that could not be sent is not lost.
  #question = limitLength(
    make("input", {
      type: "text",
      className: "whole",
      dir: "auto",
      required: true,
    }),
  );
  #options = make("textarea", { rows: 3, dir: "auto" });

  async #ask() {
    const options = () => this.#options.value.split("\n").filter((line) => line.trim());
    this.#options.oninput = () => this.#options.setCustomValidity(problemWith(options()));
    const sure = await confirmed(
      {
        title: _("Ask a question"),
        text: _("It appears on every screen now. Next brings the room back to this place."),
        yes: _("Ask it"),
        no: _("Cancel"),
      },
      make("label", {}, _("Your question"), this.#question),
      make("label", {}, _("For a poll, one option on each line"), this.#options),
    );
    if (!sure || (await this.#commands.send({ do: "ask", text: this.#question.value, options: options() }))) return;
    this.#question.value = this.#options.value = "";
  }

  #setHelpContact() {
    const question = { ...HELP_CONTACT, value: this.#snapshot?.help_contact };
    return askForText(question, (text) => this.#commands.send({ do: "help_contact", text }));
  }
}

/** @param {string[]} options */
function problemWith(options) {
  if (options.length === 1) return _("A poll needs two or more options.");
  if (options.length > LIVE_POLL_OPTIONS)
    return _("A poll can have up to %(limit)s options.", { limit: LIVE_POLL_OPTIONS });
  const tooLong = options.some((option) => [...option].length > PHRASE_CHARACTERS);
  return tooLong ? _("Please keep each option to %(limit)s characters.", { limit: PHRASE_CHARACTERS }) : "";
}

/**
 * @param {string} api the room's address
 * @param {(message: string) => void} say
 */
export function offerRemotes(api, say) {
  const dialog = find("#remote", HTMLDialogElement);
  const sayWhy = (/** @type {Error} */ problem) => say(problem.message);
  find("#add-remote").addEventListener("click", () => {
    const address = encodeURIComponent(find("#address", HTMLSelectElement).value);
    call("POST", `${api}/remotes?address=${address}`).then(({ qr, url }) => {
      // Drawn by our own server from a link of its own making.
      find("#remote-qr").innerHTML = qr;
      find("#remote-link", HTMLInputElement).value = url;
      dialog.showModal();
    }, sayWhy);
  });
  find("#revoke").addEventListener("click", () => {
    call("DELETE", `${api}/remotes`).then(() => say(_("Every remote has been disconnected.")), sayWhy);
  });
}

/**
 * @param {string} api the room's address
 * @param {(message: string) => void} say
 */
export function offerInboxSwitch(api, say) {
  const box = document.querySelector("#takes-questions");
  if (!(box instanceof HTMLInputElement)) return;
  box.addEventListener("change", () => {
    const on = box.checked;
    call("PATCH", `${api}/inbox`, { on }).catch((problem) => {
      box.checked = !on;
      say(problem.message);
    });
  });
}

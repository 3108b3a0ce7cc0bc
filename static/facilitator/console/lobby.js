// Getting everyone in: the link, the Wi-Fi, and help when no phone arrives.

import { copy } from "../../shared/clipboard.js";
import { find, make, setText } from "../../shared/dom.js";
import { WIFI_NAME_CHARACTERS, WIFI_PASSWORD_CHARACTERS } from "../../shared/generated/bounds.js";
import { recall, remember } from "../../shared/storage.js";
import { confirmed, limitLength } from "../confirm.js";
import { _ } from "../wording.js";
import { Addresses } from "./address.js";

const NOBODY_YET_MS = 45_000;
const NOBODY_YET = _("No phone has arrived yet. If people are trying, these are the likely causes.");

export class Lobby {
  #commands;
  #addresses;
  #help = find("#cannot-connect", HTMLDetailsElement);
  #wifi = document.querySelector("#offer-wifi");
  #wifiIsUp = false;
  #opened = Date.now();
  #anyoneCame = false;

  /**
   * @param {string} api the room's address
   * @param {import("./commands.js").Commands} commands
   * @param {(message: string) => void} say
   */
  constructor(api, commands, say) {
    this.#commands = commands;
    this.#addresses = new Addresses(api);
    find("#copy-link").addEventListener("click", async () => {
      const { link } = this.#addresses;
      say(
        (await copy(link))
          ? _("The link is copied.")
          : _("This browser would not copy it. The link is %(link)s", { link }),
      );
    });
    this.#wifi?.addEventListener("click", () => (this.#wifiIsUp ? commands.send({ do: "wifi" }) : this.#offerWiFi()));
  }

  /** @param {Snapshot} snapshot of a room that is in its lobby */
  draw({ wifi }) {
    this.#addresses.keepFresh();
    this.#wifiIsUp = wifi;
    if (this.#wifi) setText(this.#wifi, wifi ? _("Take the Wi-Fi off the wall") : _("Wi-Fi on the wall"));
    this.#anyoneCame ||= this.#commands.counts.phones > 0;
    const words = !this.#anyoneCame && Date.now() - this.#opened > NOBODY_YET_MS ? NOBODY_YET : "";
    if (find("#nobody-yet").textContent === words) return;
    this.#help.open = Boolean(words);
    setText(find("#nobody-yet"), words);
  }

  async #offerWiFi() {
    const last = recall("wifi") ?? { name: "", password: "" };
    const typed = { type: "text", className: "whole", dir: "auto", autocapitalize: "none", spellcheck: false };
    const name = limitLength(make("input", { ...typed, value: last.name, required: true }), WIFI_NAME_CHARACTERS);
    const password = limitLength(make("input", { ...typed, value: last.password }), WIFI_PASSWORD_CHARACTERS);
    const question = {
      title: _("Wi-Fi on the wall"),
      text: _(
        "The wall shows a code that joins this network, until you start. Anyone with the room’s code can see it.",
      ),
      yes: _("Show it"),
      no: _("Cancel"),
    };
    const fields = [
      make("label", {}, _("Network name"), name),
      make("label", {}, _("Password, if it has one"), password),
    ];
    if (!(await confirmed(question, ...fields))) return;
    const network = { name: name.value, password: password.value };
    remember("wifi", network);
    await this.#commands.send({ do: "wifi", network });
  }
}

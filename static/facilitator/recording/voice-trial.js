// Choosing the built-in voice's pace, and hearing one step in it.

import { findAll, setText } from "../../shared/dom.js";
import { Refused, unreachable } from "../api.js";
import { _ } from "../wording.js";

const CHOICES = "#pace, #step";

/** Its controls are looked up at each use, since the page redraws them when the script changes. */
export class VoiceTrial {
  /** @type {Map<string, string>} */
  #chosen = new Map();
  #turn = 0; // Sound is dropped if she has chosen anything else since it was asked for.
  #address = "";
  #api;

  /** @param {string} api */
  constructor(api) {
    this.#api = api;
    document.addEventListener("change", ({ target }) => {
      if (!(target instanceof HTMLSelectElement && target.matches(CHOICES))) return;
      this.#chosen.set(target.id, target.value);
      this.stop();
    });
  }

  get pace() {
    return selected("pace") ?? "usual";
  }

  restoreChoices() {
    for (const [id, value] of this.#chosen) {
      const option = document.querySelector(`#${id} [value="${value}"]`);
      if (option instanceof HTMLOptionElement) option.selected = true;
    }
  }

  async play() {
    this.stop();
    const asked = this.#turn;
    say(_("The voice is getting ready. This takes a few seconds."));
    const sound = await fetchSound(`${this.#api}/voice/${selected("step")}?pace=${this.pace}`).finally(() => say(""));
    const audio = player();
    if (asked !== this.#turn || !audio) return;
    this.#address = URL.createObjectURL(sound);
    Object.assign(audio, { src: this.#address, hidden: false });
    audio.play().catch(() => {}); // A browser may insist that she press Play herself.
  }

  stop() {
    this.#turn++;
    say("");
    URL.revokeObjectURL(this.#address);
    const audio = player();
    audio?.pause();
    if (audio) audio.hidden = true;
  }
}

/** @param {string} id */
function selected(id) {
  return /** @type {HTMLSelectElement | null} */ (document.getElementById(id))?.value;
}

function player() {
  return /** @type {HTMLAudioElement | null} */ (document.getElementById("sample"));
}

/** @param {string} text */
function say(text) {
  for (const line of findAll("#preparing")) setText(line, text);
}

/** @param {string} address */
async function fetchSound(address) {
  const reply = await fetch(address)
    .then((response) => (response.ok ? response.blob() : response.json()))
    .catch(() => Promise.reject(unreachable()));
  if (reply instanceof Blob) return reply;
  throw new Refused(reply);
}

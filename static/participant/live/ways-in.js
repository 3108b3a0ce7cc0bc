// Updates the wall's language, Wi-Fi details and join link in place, when the console or the network changes them.

import { find, findAll, parsePage } from "../../shared/dom.js";

const IN_THE_LOBBY_MS = 4000;
const OTHERWISE_MS = 30_000;

export class WaysIn {
  #askedAt = 0;
  #revision = 0;
  #latest = 0;
  #draw;

  /** @param {() => void} draw draws the wall again, after its language has changed */
  constructor(draw) {
    this.#draw = draw;
  }

  /** @param {Snapshot} snapshot */
  follow({ state, wall_revision }) {
    const isDue = Date.now() - this.#askedAt > (state === "lobby" ? IN_THE_LOBBY_MS : OTHERWISE_MS);
    if (state === "ended" || (!isDue && wall_revision === this.#revision)) return;
    [this.#askedAt, this.#revision] = [Date.now(), wall_revision];
    this.#refresh().catch(() => {});
  }

  async #refresh() {
    const turn = ++this.#latest;
    const response = await fetch(location.href, { credentials: "omit" });
    const fresh = parsePage(await response.text());
    if (!response.ok || turn !== this.#latest) return;
    if (!fresh.getElementById("wall")) return; // A course's room has just ended.
    if (fresh.documentElement.lang !== document.documentElement.lang) this.#translate(fresh);
    for (const part of findAll("[data-refreshed]")) {
      const now = fresh.getElementById(part.id);
      if (now && now.innerHTML !== part.innerHTML) part.replaceChildren(...now.childNodes);
    }
  }

  /** @param {Document} fresh the wall's page in the new language */
  #translate(fresh) {
    document.documentElement.lang = fresh.documentElement.lang;
    for (const part of findAll("template[id], [data-translated]"))
      part.replaceWith(fresh.getElementById(part.id) ?? part);
    find("#caption").dataset.held = find("#caption", HTMLElement, fresh).dataset.held;
    this.#draw();
  }
}

// Which of this computer's addresses the QR code uses, and noticing when they change.

import { find, findAll, setText } from "../../shared/dom.js";
import { recall, remember } from "../../shared/storage.js";
import { call } from "../api.js";
import { _ } from "../wording.js";

const ASK_EVERY_MS = 4000;

export class Addresses {
  #api;
  #links = find("#join-links");
  #askedAt = Date.now();

  /** @param {string} api the room's address */
  constructor(api) {
    this.#api = api;
    this.#offer();
  }

  get link() {
    return find("[data-url]:not([hidden])", HTMLElement, this.#links).dataset.url ?? "";
  }

  /** Cheap to call at every tick. */
  async keepFresh() {
    if (Date.now() - this.#askedAt < ASK_EVERY_MS) return;
    this.#askedAt = Date.now();
    const known = encodeURIComponent(this.#links.dataset.version ?? "");
    const { version, html } = await call("GET", `${this.#api}/join-links?known=${known}`).catch(() => ({}));
    if (!html) return;
    const before = this.link;
    this.#links.dataset.version = version;
    this.#links.innerHTML = html; // Drawn by our own server from links of its own making.
    this.#offer();
    if (this.link === before) return;
    const news = _("The address has changed, and so has the code above. Anyone who is cut off should scan it again.");
    setText(find("#address-news"), news);
  }

  #offer() {
    const picker = find("#address", HTMLSelectElement);
    for (const help of findAll("ul[data-way]")) help.hidden = help.dataset.way !== picker.dataset.way;
    const show = () => {
      for (const way of findAll("[data-address]")) way.hidden = way.dataset.address !== picker.value;
      // Left to itself, the wall follows whichever address is likeliest.
      const query = picker.selectedIndex ? `address=${encodeURIComponent(picker.value)}` : "";
      find("#open-wall", HTMLAnchorElement).search = query;
    };
    if ([...picker.options].some(({ value }) => value === recall("address"))) picker.value = recall("address");
    picker.addEventListener("change", () => {
      remember("address", picker.value);
      show();
    });
    show();
  }
}

// The console's speaker is the room's bell. Of several tabs in one browser, only one rings.

import { Bell } from "../../shared/bell.js";
import { find } from "../../shared/dom.js";
import { randomHex, recall, remember } from "../../shared/storage.js";

// A tab in the background may get to run only once a minute.
const RINGER_IS_GONE_MS = 75_000;
const RENEW_MS = 5000;

export class RoomBell {
  #bell = new Bell();
  #ownBell = find("#own-bell", HTMLInputElement);
  #tab = randomHex();
  #key;

  /**
   * @param {string} room its id
   * @param {boolean} remote which starts silent, so that the room hears one bell
   */
  constructor(room, remote) {
    this.#key = `ringer:${room}`;
    this.#ownBell.checked = recall("own-bell") ?? remote;
    this.#ownBell.addEventListener("change", () => remember("own-bell", this.#ownBell.checked));
    find("#sound-test").addEventListener("click", () => this.#bell.ring());
    const takeOver = () => this.#bell.unlock().then(() => this.#claim());
    for (const event of ["click", "keydown"]) addEventListener(event, takeOver, { capture: true });
    addEventListener("pagehide", () => recall(this.#key)?.tab === this.#tab && remember(this.#key, null));
  }

  /** Whether the room will hear no bell, because this browser has not yet allowed sound. */
  get blocked() {
    return this.#bell.blocked;
  }

  /**
   * @param {Snapshot} snapshot
   * @param {number} now
   */
  follow(snapshot, now) {
    const { tab, at = 0 } = recall(this.#key) ?? {};
    const isMine = tab === this.#tab || Date.now() - at > RINGER_IS_GONE_MS;
    if (isMine && this.#bell.unlocked && Date.now() - at > RENEW_MS) this.#claim();
    this.#bell.on = isMine && !this.#ownBell.checked;
    this.#bell.follow(snapshot, now);
  }

  #claim() {
    remember(this.#key, { tab: this.#tab, at: Date.now() });
  }
}

// The console's speaker is the room's bell.

import { Bell } from "../../shared/bell.js";
import { find } from "../../shared/dom.js";
import { recall, remember } from "../../shared/storage.js";

/** @param {boolean} remote which starts silent, so that the room hears one bell */
export function roomBell(remote) {
  const bell = new Bell();
  const ownBell = find("#own-bell", HTMLInputElement);
  ownBell.checked = recall("own-bell") ?? remote;
  bell.on = !ownBell.checked;
  ownBell.addEventListener("change", () => {
    bell.on = !ownBell.checked;
    remember("own-bell", ownBell.checked);
  });
  find("#sound-test").addEventListener("click", () => bell.ring());
  for (const event of ["click", "keydown"]) addEventListener(event, () => bell.unlock(), { capture: true });
  return bell;
}

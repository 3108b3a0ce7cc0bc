// Keeps a sheet for printing up to date, so that what is withdrawn from its room leaves it.

import { Refused } from "../api.js";
import { refreshPage } from "../refresh.js";
import { Released } from "../released.js";

/** @param {() => void} [afterRefresh] */
export function keepSheetFresh(afterRefresh) {
  /** @param {Document} page whose #shown names the room to watch, and the version of its answers that the page has */
  function watch(page) {
    const shown = page.getElementById("shown")?.textContent;
    if (!shown) return;
    /** @type {{room: string, tag: string}} */
    const { room, tag } = JSON.parse(shown);
    const released = new Released(`/api/rooms/${room}`, () => released.stop() && refresh(page), tag);
    released.follow();
  }

  /** @param {Document} page the version that is on the screen */
  async function refresh(page) {
    try {
      const fresh = await refreshPage();
      if (!fresh) return;
      afterRefresh?.();
      watch(fresh);
    } catch (problem) {
      if (!(problem instanceof Refused)) throw problem;
      watch(page); // Its version is still out of date, so the next check tries again.
    }
  }

  watch(document);
}

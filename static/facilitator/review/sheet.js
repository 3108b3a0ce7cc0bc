// Keeps a sheet for printing up to date with what is withdrawn, and with what the teacher changes in another tab.

import { parsePage } from "../../shared/dom.js";
import { follow, PAGE_VERSION } from "../../shared/follow.js";
import { refreshFrom } from "../../shared/refresh.js";

/** @param {() => void} [afterRefresh] */
export function keepSheetFresh(afterRefresh) {
  /** @type {Parameters<typeof follow>[1]} */
  const refresh = (html, ok) => {
    refreshFrom(parsePage(html), ok);
    afterRefresh?.();
  };
  follow(location.href, refresh, { version: PAGE_VERSION });
}

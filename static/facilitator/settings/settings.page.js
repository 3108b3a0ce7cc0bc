// The Settings page. It follows the server, since a step is done in another window, or a backup finishes.

import { parsePage } from "../../shared/dom.js";
import { follow, PAGE_VERSION } from "../../shared/follow.js";
import { refreshFrom } from "../../shared/refresh.js";
import { noticeFinishedBackup } from "./backups.js";
import "./joining.js";
import "./language.js";
import "./teachers.js";

/** @type {Parameters<typeof follow>[1]} */
function refresh(html, ok) {
  refreshFrom(parsePage(html), ok);
  if (ok) noticeFinishedBackup();
}

follow(location.href, refresh, { version: PAGE_VERSION });

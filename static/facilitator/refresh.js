// Fetches one of the teacher's pages again at once, after something that she has done on it.

import { parsePage } from "../shared/dom.js";
import { isRefusal } from "../shared/follow.js";
import { refreshFrom } from "../shared/refresh.js";
import { unreachable } from "./api.js";

/** @returns {Promise<boolean>} false if the page was refused. Any other failure is thrown as Refused */
export async function refreshPage() {
  const response = await fetch(location.href).catch(() => null);
  const fresh = parsePage((await response?.text().catch(() => "")) ?? "");
  const isAnswer = response && (response.ok || isRefusal(response));
  if (!isAnswer || !fresh.querySelector("main")) throw unreachable();
  refreshFrom(fresh, response.ok);
  return response.ok;
}

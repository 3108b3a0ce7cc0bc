// Brings a page up to date from the server without reloading it.

import { find, findAll } from "../shared/dom.js";
import { unreachable } from "./api.js";

const SIGNED_OUT_OR_DELETED = [401, 404];

const main = find("main");
/** Each child of `main`, with its markup as the server sent it. Scripts and the teacher may have changed it since. */
let served = new Map([...main.children].map((part) => [part, part.outerHTML]));

/**
 * Fetches this page again, and replaces the children of `main` that the server now draws differently. The others keep
 * their state, such as ticks and a playing recording. If the server refuses the page, its refusal is shown instead.
 * @returns {Promise<Document | null>} the fetched page, or null for a refusal. Any other failure is thrown as Refused
 */
export async function refreshPage() {
  const { ok, fresh } = await fetchPage().catch(() => Promise.reject(unreachable()));
  if (!ok) {
    document.documentElement.replaceWith(fresh.documentElement);
    return null;
  }
  const focused = document.activeElement?.id ?? "";
  const unfolded = findAll("details[id][open]", main).map(({ id }) => id);
  document.title = fresh.title;
  replaceChanged([...find("main", HTMLElement, fresh).children]);
  for (const id of unfolded) document.getElementById(id)?.setAttribute("open", "");
  document.getElementById(focused)?.focus({ preventScroll: true });
  return fresh;
}

async function fetchPage() {
  const response = await fetch(location.href);
  if (!response.ok && !SIGNED_OUT_OR_DELETED.includes(response.status)) throw new Error(response.statusText);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  find("main", HTMLElement, fresh); // A Wi-Fi sign-in page, or a proxy's error, must not replace ours.
  return { ok: response.ok, fresh };
}

/** @param {Element[]} freshParts */
function replaceChanged(freshParts) {
  const unused = served;
  served = new Map();
  for (const fresh of freshParts) {
    const markup = fresh.outerHTML;
    const [part] = [...unused].find(([, old]) => old === markup) ?? [fresh];
    unused.delete(part);
    served.set(part, markup);
  }
  for (const part of unused.keys()) part.remove();
  // Moving a part would make it lose its focus and scroll position, so one that is in its place is left there.
  for (const [place, part] of [...served.keys()].entries()) {
    if (main.children[place] !== part) main.insertBefore(part, main.children[place] ?? null);
  }
}

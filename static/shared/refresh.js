// Brings a page up to date from a fresh copy of itself, without reloading it.

import { find, findAll } from "./dom.js";

const main = find("main");
/** Each child of `main`, with its markup as the server sent it. Scripts and people may have changed it since. */
let served = new Map([...main.children].map((part) => [part, part.outerHTML]));

/**
 * Replaces the children of `main` that the server now draws differently. The others keep their state, such as ticks.
 * @param {Document} fresh
 * @param {boolean} [ok] false if it is a refusal, which takes the whole page's place
 */
export function refreshFrom(fresh, ok = true) {
  if (!ok) return document.documentElement.replaceWith(fresh.documentElement);
  const focused = document.activeElement?.id ?? "";
  const unfolded = findAll("details[id][open]", main).map(({ id }) => id);
  document.title = fresh.title;
  replaceChanged([...find("main", HTMLElement, fresh).children]);
  for (const id of unfolded) document.getElementById(id)?.setAttribute("open", "");
  document.getElementById(focused)?.focus({ preventScroll: true });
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

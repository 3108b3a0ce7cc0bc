// A course's page: waits for the next class, and leads back to what this person wrote in earlier ones.

import { find, findAll, showWhen } from "../../shared/dom.js";
import { Notebook } from "../answering/notebook.js";
import { isPlaying } from "./players.js";

const ASK_EVERY_MS = 3000;
const PATIENCE_MS = 10_000;

const { code, open } = find("#course").dataset;
let wasOpen = open === "true";

const notebooks = Notebook.byRoom();
for (const week of findAll("[data-room]")) {
  const notebook = notebooks.get(week.dataset.room ?? "");
  if (!notebook?.written.length) continue;
  const link = find(".own", HTMLAnchorElement, week);
  link.href = `/r/${notebook.code}`;
  find("h2", HTMLElement, week).textContent = notebook.welcome?.title ?? "";
  for (const part of [week, link.parentElement]) part?.removeAttribute("hidden");
}

async function ask() {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), PATIENCE_MS);
  const reply = await fetch(`/r/${code}/course/now`, { credentials: "omit", signal: giveUp.signal })
    .then((response) => (response.status === 404 ? { gone: true } : response.json()))
    .catch(() => ({}));
  // Do not leave the page while a recording plays. The listener gets the button to join instead.
  if (reply.gone && !isPlaying()) return location.replace(`/r/${code}`);
  if (reply.open && !wasOpen && !isPlaying())
    return location.replace(location.pathname.replace(/\/course$/, "") + location.search);
  wasOpen = reply.open ?? wasOpen;
  showWhen(find("#now"), reply.open === undefined ? "unreachable" : reply.open ? "open" : "waiting");
  setTimeout(ask, ASK_EVERY_MS * (0.75 + Math.random() / 2));
}

setTimeout(ask, ASK_EVERY_MS);

// Saving a handout or a recording, in the same way on a phone's last screen and on the course's page.

import { make } from "../../shared/dom.js";
import { scoresInWords } from "../answering/own-scores.js";

const PATIENCE_MS = 10_000;

/**
 * @param {string} address
 * @param {RequestInit} [options]
 * @returns {Promise<string>} its body. It fails unless the server gives one in time
 */
export async function fetchText(address, options) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  const response = await fetch(address, { ...options, credentials: "omit", signal: giveUp.signal });
  clearTimeout(timer);
  return response.ok ? response.text() : Promise.reject(new Error(response.statusText));
}

/**
 * Adds this person's journal and scores to a handout, here on the phone, and downloads it.
 * @param {string} handout
 * @param {import("../answering/notebook.js").Notebook} notebook
 */
export function saveHandout(handout, notebook) {
  const entries = notebook.written.flatMap(({ step, asked, text, onlyHere }) => {
    const words = notebook.scales.includes(step) ? scoresInWords(notebook, step) : onlyHere && text;
    if (!words) return [];
    return [make("h3", { dir: "auto" }, asked), make("blockquote", { className: "reflection", dir: "auto" }, words)];
  });
  const file = handout.replace("<!--journal-->", () => entries.map(({ outerHTML }) => outerHTML).join(""));
  const href = URL.createObjectURL(new Blob([file], { type: "text/html" }));
  make("a", { href, download: `${notebook.welcome?.title}.html` }).click();
}

/**
 * A browser says little or nothing when a download fails, so each tap on a recording's link is checked.
 * @param {(link: HTMLAnchorElement, isThere: boolean) => void} report
 */
export function checkDownloads(report) {
  addEventListener("click", ({ target }) => {
    const link = target instanceof Element && target.closest("a[download]");
    if (!(link instanceof HTMLAnchorElement)) return;
    fetchText(link.href, { method: "HEAD" }).then(
      () => report(link, true),
      () => report(link, false),
    );
  });
}

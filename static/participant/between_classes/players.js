// The recordings on a course's page: one plays at a time, and a locked phone can pause it and seek.

import { find } from "../../shared/dom.js";

const SKIP_SECONDS = 15;
const RETRY_MS = 3000;
const players = () => [...document.querySelectorAll("audio")];
/** @type {WeakMap<HTMLAudioElement, number>} */
const failedAt = new WeakMap();

export const isPlaying = () => players().some(({ paused, error }) => !paused && !error);

onAnyPlayer("play", (player) => {
  if (failedAt.has(player)) player.currentTime = failedAt.get(player) ?? 0;
  failedAt.delete(player);
  for (const other of players()) if (other !== player) other.pause();
  if ("mediaSession" in navigator) showOnLockScreen(player);
});
onAnyPlayer("error", (player, failure) => {
  if (player.currentTime) failedAt.set(player, player.currentTime);
  failure.hidden = false;
  setTimeout(() => player.isConnected && player.load(), RETRY_MS); // A failed player stays dead until it is loaded afresh.
});
onAnyPlayer("suspend", (_player, failure) => {
  failure.hidden = true;
});

/**
 * Listens on the document, so that it also covers a week that is shared later.
 * @param {string} event
 * @param {(player: HTMLAudioElement, failure: HTMLElement) => void} handle
 */
function onAnyPlayer(event, handle) {
  /** @param {Event} happened */
  const listener = ({ target }) =>
    target instanceof HTMLAudioElement &&
    handle(target, find("[role=status] span", HTMLElement, target.parentElement ?? document));
  document.addEventListener(event, listener, { capture: true });
}

/** @param {HTMLAudioElement} player */
function showOnLockScreen(player) {
  const title = player.getAttribute("aria-label") ?? "";
  navigator.mediaSession.metadata = new MediaMetadata({ title, artist: player.dataset.credit, album: document.title });
  const seekTo = (/** @type {number} */ seconds) => {
    player.currentTime = Math.max(seconds, 0);
  };
  /** @type {[MediaSessionAction, MediaSessionActionHandler][]} */
  const controls = [
    ["play", () => player.play()],
    ["pause", () => player.pause()],
    ["seekto", ({ seekTime }) => seekTo(seekTime ?? 0)],
    ["seekbackward", ({ seekOffset }) => seekTo(player.currentTime - (seekOffset ?? SKIP_SECONDS))],
    ["seekforward", ({ seekOffset }) => seekTo(player.currentTime + (seekOffset ?? SKIP_SECONDS))],
  ];
  for (const [action, handler] of controls) {
    try {
      navigator.mediaSession.setActionHandler(action, handler);
    } catch {} // An older browser throws for one that it lacks.
  }
}

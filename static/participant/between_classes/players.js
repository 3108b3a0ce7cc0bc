// The recordings on a course's page: one plays at a time, and a locked phone can pause it and seek.

import { find } from "../../shared/dom.js";

const SKIP_SECONDS = 15;
const RETRY_MS = 3000;
const players = [...document.querySelectorAll("audio")];

export const isPlaying = () => players.some(({ paused, error }) => !paused && !error);

for (const player of players) {
  const failure = find("[role=status] span", HTMLElement, player.parentElement ?? document);
  let failedAt = 0;
  player.addEventListener("play", () => {
    if (failedAt) player.currentTime = failedAt;
    failedAt = 0;
    for (const other of players) if (other !== player) other.pause();
    if ("mediaSession" in navigator) showOnLockScreen(player);
  });
  player.addEventListener("error", () => {
    failedAt = player.currentTime || failedAt;
    failure.hidden = false;
    setTimeout(() => player.load(), RETRY_MS); // A player that has failed stays dead until it is loaded afresh.
  });
  player.addEventListener("suspend", () => {
    failure.hidden = true;
  });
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

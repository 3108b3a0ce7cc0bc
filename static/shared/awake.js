// Keeping the screen on, as far as the browser allows.

import { canMixWithMusic, setAudible } from "./audio-session.js";
import silentVideoUrl from "./awake.mp4";
import { make } from "./dom.js";

let maySleep = false;
/** @type {HTMLVideoElement | undefined} */
let silence;
/** @type {WakeLockSentinel[]} */
const locks = [];

/** @returns {Promise<boolean>} whether the screen is sure to stay on */
export async function stayAwake() {
  // On an older iPhone the video would stop its owner's music, which is worse than a screen that locks.
  if (!navigator.wakeLock && (canMixWithMusic() || !/iPhone|iPad/.test(navigator.userAgent))) silence = silentVideo();
  // The lock is dropped whenever the page is hidden. Safari grants it, and any browser plays sound, only after a tap.
  document.addEventListener("visibilitychange", holdOrLetGo);
  addEventListener("click", holdOrLetGo, { once: !silence });
  return !silence && holdOrLetGo();
}

/** @param {boolean} allowed as it is during a break */
export function allowSleep(allowed) {
  if (allowed === maySleep) return;
  maySleep = allowed;
  holdOrLetGo();
}

/** @returns {Promise<boolean>} whether a lock was granted */
async function holdOrLetGo() {
  if (maySleep || document.hidden) silence?.pause();
  else silence?.play().catch(() => {});
  const lock = document.hidden ? undefined : await navigator.wakeLock?.request("screen").catch(() => undefined);
  if (lock) locks.push(lock);
  if (maySleep) for (const held of locks.splice(0)) held.release();
  return Boolean(lock);
}

/**
 * Plain http has no Wake Lock. A playing video keeps a screen on, but only if it has an audio track,
 * is not muted and does not use `loop`. The file is two seconds of black and of digital silence.
 */
function silentVideo() {
  const video = make("video", { src: silentVideoUrl, playsInline: true, preload: "none" });
  setAudible(video, false);
  video.addEventListener("timeupdate", () => {
    if (video.currentTime > 1) video.currentTime = 0;
  });
  return video;
}

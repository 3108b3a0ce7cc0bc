// Keeping the screen on, as far as the browser allows.

import { canMixWithMusic, setAudible } from "./audio-session.js";
import { make } from "./dom.js";

/** @returns {Promise<boolean>} whether the screen is sure to stay on */
export async function stayAwake() {
  if (!navigator.wakeLock) {
    // On an older iPhone the video would stop its owner's music, which is worse than a screen that locks.
    if (canMixWithMusic() || !/iPhone|iPad/.test(navigator.userAgent)) playSilence();
    return false;
  }
  // The lock is dropped whenever the page is hidden, and Safari grants it only after a tap.
  document.addEventListener("visibilitychange", () => document.hidden || holdWakeLock());
  addEventListener("click", holdWakeLock, { once: true });
  return holdWakeLock();
}

function holdWakeLock() {
  return navigator.wakeLock.request("screen").then(
    () => true,
    () => false,
  );
}

/**
 * Plain http has no Wake Lock. A playing video keeps a screen on, but only if it has an audio track,
 * is not muted and does not use `loop`. The file is two seconds of black and of digital silence.
 */
function playSilence() {
  const video = make("video", { src: "/static/shared/awake.mp4", playsInline: true, preload: "none" });
  setAudible(video, false);
  video.addEventListener("timeupdate", () => {
    if (video.currentTime > 1) video.currentTime = 0;
  });
  const play = () => video.play().catch(() => {});
  addEventListener("click", play);
  document.addEventListener("visibilitychange", () => (document.hidden ? video.pause() : play()));
}

// A singing bowl, synthesised, and when to ring it.

import { setAudible } from "./audio-session.js";

const FUNDAMENTAL_HZ = 262;
// A bowl's overtones are not whole multiples, and the high ones die first.
const MODES = [
  { ratio: 1, level: 0.2, seconds: 14 },
  { ratio: 2.77, level: 0.11, seconds: 10 },
  { ratio: 5.18, level: 0.04, seconds: 6 },
  { ratio: 8.16, level: 0.015, seconds: 3 },
];
const LATEST_MS = 2000;

/** @param {BaseAudioContext} audio */
export function strike(audio) {
  const now = audio.currentTime;
  for (const { ratio, level, seconds } of MODES) {
    const envelope = new GainNode(audio, { gain: 0 });
    envelope.gain.setValueAtTime(0, now);
    envelope.gain.linearRampToValueAtTime(level, now + 0.012);
    envelope.gain.exponentialRampToValueAtTime(level / 1000, now + seconds);
    envelope.gain.linearRampToValueAtTime(0, now + seconds + 0.5);
    envelope.connect(audio.destination);
    // No bowl is quite round, so each mode is two close tones that beat slowly against each other.
    for (const [detune, share] of [
      [0, 1],
      [0.0035, 0.45],
    ]) {
      const tone = new OscillatorNode(audio, { frequency: FUNDAMENTAL_HZ * ratio * (1 + detune) });
      tone.connect(new GainNode(audio, { gain: share })).connect(envelope);
      tone.start(now);
      tone.stop(now + seconds + 0.5);
    }
  }
}

export class Bell {
  #on = false;
  /** @type {AudioContext | undefined} */
  #audio;
  #heardUntil = 0;
  /** @type {number | null} */
  #lastRungByHand = null;
  /** @type {number | undefined} */
  #heldStep;

  get on() {
    return this.#on;
  }

  set on(on) {
    if (on !== this.#on) setAudible(this, on);
    this.#on = on;
  }

  /**
   * Browsers allow sound only after a click or key press, so call this from one.
   * With no sound device the promise may never settle, so nothing but sound should wait for it.
   */
  unlock() {
    this.#audio ??= new AudioContext();
    return this.#audio.resume();
  }

  get unlocked() {
    return this.#audio?.state === "running";
  }

  get blocked() {
    return this.on && !this.unlocked;
  }

  async ring() {
    if (!this.on) {
      // A sound test is heard even where the bell is off.
      const test = {};
      setAudible(test, true);
      setTimeout(() => setAudible(test, false), MODES[0].seconds * 1000);
    }
    await this.unlock();
    if (this.#audio) strike(this.#audio);
  }

  /**
   * Rings each strike once, and never one that is late.
   * @param {Pick<Snapshot, "schedule" | "held_at" | "step" | "rung_at">} snapshot
   * @param {number} now
   * @returns {boolean} whether there is a strike now, heard here or not
   */
  follow(snapshot, now) {
    const latest = Math.max(this.#newByHand(snapshot), this.#newInSchedule(snapshot, now));
    const strikes = now - latest <= LATEST_MS;
    if (strikes && this.on && !this.blocked) this.ring();
    return strikes;
  }

  /** @param {Pick<Snapshot, "rung_at">} snapshot */
  #newByHand({ rung_at }) {
    const isNew = rung_at !== this.#lastRungByHand;
    this.#lastRungByHand = rung_at;
    return isNew && rung_at ? rung_at : -Infinity;
  }

  /**
   * @param {Pick<Snapshot, "schedule" | "held_at" | "step">} snapshot
   * @param {number} now
   */
  #newInSchedule({ schedule, held_at, step }, now) {
    if (held_at !== null) {
      this.#heldStep = step ?? undefined;
      return -Infinity;
    }
    // Resuming moves the strikes later, including those already heard.
    if (this.#heldStep === step) this.#heardUntil = now;
    this.#heldStep = undefined;
    const due = Math.max(...schedule.flatMap((slot) => slot.strikes ?? []).filter((moment) => moment <= now));
    if (due <= this.#heardUntil) return -Infinity;
    this.#heardUntil = due;
    return due;
  }
}

// Reading the words aloud. Some voices send their text to a company's server, so only local ones are used.

import { setAudible } from "./audio-session.js";

// Apple lists its robots and jokes, such as Bad News and Bubbles, among the other voices.
const NOVELTY = /eloquence|speech\.synthesis\.voice|^(Albert|Bad News|Bahh|Bells|Boing|Bubbles|Cellos)\b/;
const FINE = /premium|enhanced|natural/i;

export class Voice {
  language = "";
  #on = false;
  #unlocked = false;
  /** @type {number | undefined} */
  #step;
  /** @type {{step?: number, text: string}} where the room is, spoken or not */
  #place = { text: "" };

  get on() {
    return this.#on;
  }

  set on(on) {
    this.#on = on;
    setAudible(this, on);
  }

  /** Browsers list their voices late, so this can change. */
  get available() {
    return Boolean(this.#voice);
  }

  get blocked() {
    return this.on && !this.#unlocked && this.available;
  }

  /** An iPhone speaks only if its first utterance came within a tap, so call this from one. It may be an empty one. */
  unlock() {
    if (!this.blocked) return;
    this.#unlocked = true;
    this.#step = this.#place.step;
    this.#speak(this.#place.text);
  }

  /**
   * Speaks each step once, as the room reaches it.
   * @param {Step[]} steps
   * @param {number | undefined} step
   */
  follow(steps, step) {
    this.#place = { step, text: (step !== undefined && steps[step].text) || "" };
    const due = this.on && this.#unlocked ? step : undefined;
    if (due === this.#step || !this.available) return;
    this.#step = due;
    const text = due === undefined ? "" : this.#place.text;
    // A silence lets the last sentence finish; new words, or switching off, cut it short.
    if (text || !this.on) speechSynthesis.cancel();
    if (text) this.#speak(text);
  }

  /** @param {string} text */
  #speak(text) {
    const voice = this.#voice;
    if (!voice) return;
    speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang, rate: 0.85 }));
  }

  get #voice() {
    return bestVoice(window.speechSynthesis?.getVoices() ?? [], this.language, navigator.language);
  }
}

/**
 * @param {SpeechSynthesisVoice[]} voices
 * @param {string} language the script's, if it is known
 * @param {string} locale this device's, such as "en-GB"
 */
export function bestVoice(voices, language, locale) {
  const usable = voices.filter(
    (voice) => voice.localService && voice.lang.startsWith((language || locale).slice(0, 2)),
  );
  // On an iPhone every voice claims to be the default.
  const hasOneDefault = usable.filter((voice) => voice.default).length === 1;
  /** @param {SpeechSynthesisVoice} voice */
  const merit = ({ name, voiceURI, lang, default: isDefault }) =>
    8 * Number(hasOneDefault && isDefault) -
    4 * Number(NOVELTY.test(`${name} ${voiceURI}`)) +
    2 * Number(FINE.test(`${name} ${voiceURI}`)) +
    Number(lang.replace("_", "-") === locale);
  return usable.sort((one, other) => merit(other) - merit(one))[0];
}

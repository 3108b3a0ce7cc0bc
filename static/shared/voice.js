// Reading the words aloud. Some voices send their text to a company's server, so only local ones are used.

export class Voice {
  on = false;
  language = "";
  /** @type {number | undefined} */
  #step;

  /** Browsers list their voices late, so this can change. */
  get available() {
    return Boolean(this.#voice);
  }

  /**
   * Speaks each step once, as the room reaches it.
   * @param {Step[]} steps
   * @param {number | undefined} step
   */
  follow(steps, step) {
    const due = this.on ? step : undefined;
    const voice = due !== this.#step && this.#voice;
    if (!voice) return;
    this.#step = due;
    const text = due === undefined ? "" : steps[due].text;
    // A silence lets the last sentence finish; new words, or switching off, cut it short.
    if (text || !this.on) speechSynthesis.cancel();
    if (!text) return;
    speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang, rate: 0.85 }));
  }

  get #voice() {
    const language = (this.language || navigator.language).slice(0, 2);
    const voices = window.speechSynthesis?.getVoices() ?? [];
    const usable = voices.filter(({ localService, lang }) => localService && lang.startsWith(language));
    return usable.find((voice) => voice.default) ?? usable[0];
  }
}

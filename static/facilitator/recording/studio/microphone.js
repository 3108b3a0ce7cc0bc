// The microphone, open only while the teacher reads.

import { find } from "../../../shared/dom.js";

const QUIETEST_DB = -60;
const LEVEL_FALLS_BY = 0.99;

export class Microphone {
  /** @type {Float32Array[]} */
  #heard = [];
  #peak = 0;
  #stream;
  #context;

  /**
   * @param {() => void} whenLost
   * @returns {Promise<Microphone | "missing" | "denied" | "broken">}
   */
  static async open(whenLost) {
    // The loudness is evened afterward. A browser doing so as well would swell the hiss in each pause.
    const audio = { channelCount: 1, autoGainControl: false, echoCancellation: false, noiseSuppression: true };
    /** @type {Microphone | undefined} */
    let microphone;
    try {
      microphone = new Microphone(await navigator.mediaDevices.getUserMedia({ audio }));
      await microphone.#listen(whenLost);
      return microphone;
    } catch (problem) {
      microphone?.close();
      const name = problem instanceof DOMException ? problem.name : "";
      return name === "NotFoundError" ? "missing" : name === "NotAllowedError" ? "denied" : "broken";
    }
  }

  /** @param {MediaStream} stream */
  constructor(stream) {
    this.#stream = stream;
    this.#context = new AudioContext();
  }

  /** The loudness from 0 to 1, on a decibel scale. */
  get level() {
    return Math.max(0, 1 - (20 * Math.log10(this.#peak)) / QUIETEST_DB);
  }

  /** Returns the samples since the last call, and forgets them. */
  cut() {
    return { blocks: this.#heard.splice(0), rate: this.#context.sampleRate };
  }

  close() {
    for (const track of this.#stream.getTracks()) track.stop();
    this.#context.close();
  }

  /** @param {() => void} whenLost */
  async #listen(whenLost) {
    await this.#context.audioWorklet.addModule(find("#studio").dataset.worklet ?? "");
    const capture = new AudioWorkletNode(this.#context, "capture", { channelCount: 1, channelCountMode: "explicit" });
    capture.port.onmessage = (/** @type {MessageEvent<Float32Array>} */ { data }) => {
      this.#heard.push(data);
      this.#peak = Math.max(this.#peak * LEVEL_FALLS_BY, ...data.map(Math.abs));
    };
    // The node outputs silence. It is connected to the speakers because a browser may not run it otherwise.
    this.#context.createMediaStreamSource(this.#stream).connect(capture).connect(this.#context.destination);
    this.#stream.getAudioTracks()[0].addEventListener("ended", whenLost);
    await this.#context.resume();
  }
}

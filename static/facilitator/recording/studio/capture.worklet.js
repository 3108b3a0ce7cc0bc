// Runs on the browser's audio thread, and hands the page what the microphone hears.

registerProcessor(
  "capture",
  class extends AudioWorkletProcessor {
    /** @param {Float32Array[][]} inputs */
    process([[samples]]) {
      if (samples) this.port.postMessage(samples.slice());
      return true;
    }
  },
);

// Encodes the microphone's samples as a WAV file, the only format that the server accepts for a take.

const HEADER_BYTES = 44;

/**
 * @param {{blocks: Float32Array[], rate: number}} heard
 * @param {number} wantedRate
 */
export async function asWav({ blocks, rate }, wantedRate) {
  if (!blocks.length) return new Blob([encoded([], wantedRate)]);
  // Browsers resample well when they decode, so encode the samples and decode them at the wanted rate.
  const resampled = await new OfflineAudioContext(1, 1, wantedRate).decodeAudioData(encoded(blocks, rate));
  return new Blob([encoded([resampled.getChannelData(0)], wantedRate)]);
}

/**
 * Returns a mono, 16-bit WAV file.
 * @param {Float32Array[]} blocks
 * @param {number} rate
 */
function encoded(blocks, rate) {
  const bytes = 2 * blocks.reduce((sum, { length }) => sum + length, 0);
  const file = new DataView(new ArrayBuffer(HEADER_BYTES + bytes));
  const [pcmInOneChannel, twoBytesOf16Bits] = [1 + (1 << 16), 2 + (16 << 16)];
  const format = ["fmt ", 16, pcmInOneChannel, rate, 2 * rate, twoBytesOf16Bits];
  for (const [place, field] of ["RIFF", HEADER_BYTES - 8 + bytes, "WAVE", ...format, "data", bytes].entries()) {
    if (typeof field === "number") file.setUint32(4 * place, field, true);
    else new Uint8Array(file.buffer).set(new TextEncoder().encode(field), 4 * place);
  }
  let at = HEADER_BYTES;
  for (const block of blocks) {
    for (const sample of block) {
      file.setInt16(at, Math.round(Math.max(-1, Math.min(sample, 1)) * 32_767), true);
      at += 2;
    }
  }
  return file.buffer;
}

// How this page's sound treats the rest of an iPhone.
// As "playback" it is heard with the side switch on silent, and stops the owner's music. As "ambient" it does neither.

/** @type {Set<object>} */
const audible = new Set();

export const canMixWithMusic = () => "audioSession" in navigator;

/**
 * @param {object} source
 * @param {boolean} wanted whether the owner has asked to hear it
 */
export function setAudible(source, wanted) {
  if (wanted) audible.add(source);
  else audible.delete(source);
  const session = /** @type {{audioSession?: {type: string}}} */ (navigator).audioSession;
  const type = audible.size ? "playback" : "ambient";
  if (session && session.type !== type) session.type = type;
}

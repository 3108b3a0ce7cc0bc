// Spoken words.

/** @type {Kind<SayStep>} */
export const sayKind = { needsEyes: false, answer: null };

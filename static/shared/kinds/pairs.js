// Speaking in turns.

/** @type {Record<string, string>} */
const PHASES = {
  prompt: "Finding partners",
  first: "First speaker",
  second: "Second speaker",
  third: "Third speaker",
  bell: "Bell",
  silence: "A short silence",
};

/** @type {Kind<PairsStep>} */
export const pairsKind = {
  needsEyes: true,
  answer: null,
  timerWords: (_step, { slot }) => PHASES[slot.phase ?? ""],
};

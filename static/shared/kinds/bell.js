// The bell. Its strikes come in the schedule.

/** @type {Kind<BellStep>} */
export const bellKind = { needsEyes: false, answer: null };

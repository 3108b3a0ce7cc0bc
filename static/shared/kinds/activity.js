// Something that the room does together.

/** @type {Kind<ActivityStep>} */
export const activityKind = {
  needsEyes: true,
  answer: null,
  isTimeBox: true,
  words: ({ text, section }) => text || section,
  timerWords: (_step, { left }) => (left === null ? "For as long as you like" : ""),
  editableSeconds: ({ seconds }) => seconds ?? null,
};

// Something that the room does together.

/** @type {Kind<ActivityStep>} */
export const activityKind = {
  needsEyes: true,
  answer: null,
  canBeUntimed: true,
  isTimeBox: true,
  words: ({ text, section }) => text || section,
  editableSeconds: ({ seconds }) => seconds ?? null,
};

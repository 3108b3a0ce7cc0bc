// Speaking in turns.

/** @type {Kind<PairsStep>} */
export const pairsKind = {
  needsEyes: true,
  answer: null,
  showsWhenQuiet: true,
  editableSeconds: ({ seconds }) => seconds,
};

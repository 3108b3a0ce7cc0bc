// A silence. It keeps the words that led into it, for anyone who looks down halfway through.

/** @type {Kind<SilenceStep>} */
export const silenceKind = {
  needsEyes: false,
  answer: null,
  canBeUntimed: true,
  words: (_step, before) => (before?.kind === "say" || before?.kind === "picture" ? before.text : ""),
  picture: (_step, before) => (before?.kind === "picture" ? before.picture : undefined),
  editableSeconds: ({ seconds }) => seconds ?? null,
};

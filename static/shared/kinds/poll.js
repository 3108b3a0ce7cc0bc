// A question answered by one choice.

import { choiceField } from "../fields.js";

/** @type {Kind<PollStep>} */
export const pollKind = {
  needsEyes: true,
  answer: { goesTo: "totals", field: choiceField },
  choices: ({ options }) => options,
};

// A question answered in a word or two, for a cloud.

import { wordField } from "../fields.js";

/** @type {Kind<WordStep>} */
export const wordKind = { needsEyes: true, answer: { goesTo: "cloud", field: wordField } };

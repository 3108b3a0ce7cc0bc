// A question answered in words.

import { textField } from "../fields.js";

/** @type {Kind<ReflectStep>} */
export const reflectKind = { needsEyes: true, answer: { goesTo: "chosen", field: textField } };

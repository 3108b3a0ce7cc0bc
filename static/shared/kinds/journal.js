// A prompt whose answer stays on the phone.

import { textField } from "../fields.js";

/** @type {Kind<JournalStep>} */
export const journalKind = { needsEyes: true, answer: { goesTo: "phone", field: textField } };

// A break.

import { timeOfDay } from "../schedule.js";

/** @type {Kind<RecessStep>} */
export const recessKind = {
  needsEyes: true,
  answer: null,
  showsWhenQuiet: true,
  isTimeBox: true,
  caption: (captions, { slot, left }) =>
    left ? captions.break?.replace("{time}", timeOfDay(Number(slot.ends))) : captions.over,
  editableSeconds: ({ seconds }) => seconds,
};

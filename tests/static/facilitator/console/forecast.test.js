import assert from "node:assert/strict";
import { test } from "node:test";
import { aheadOrBehind, timeLeftInParts } from "../../../../static/facilitator/console/forecast.js";

const steps = [10, 20, 30, 40].map((planned) => ({ planned }));
const parts = [
  [0, 2],
  [2, 3],
  [3, 4],
];
const room = { schedule: [], held_at: null, skipped: [], stretched: {} };

test("before the start, each part needs what was planned and what was added, unless it is skipped", () => {
  assert.deepEqual(
    timeLeftInParts(steps, parts, { ...room, skipped: [2], stretched: { 3: -5 } }, null, 0),
    [30, 0, 35],
  );
});

test("a step that waits for Next uses up its planned time, except on hold, and then needs no more", () => {
  const place = { slot: { step: 1, starts: 100, ends: null }, left: null };
  const leftAt = (now, held_at = null) => timeLeftInParts(steps, parts, { ...room, held_at }, place, now)[0];

  assert.deepEqual([leftAt(105), leftAt(500), leftAt(500, 108)], [15, 0, 12]);
});

test("a step in turns needs the rest of this turn and all the later ones", () => {
  const schedule = [0, 10, 20].map((starts) => ({ step: 2, starts, ends: starts + 10 }));

  assert.deepEqual(
    timeLeftInParts(steps, parts, { ...room, schedule }, { slot: schedule[1], left: 4 }, 16),
    [0, 14, 40],
  );
});

test("less than a minute either way is on time", () => {
  assert.deepEqual([59_999, -59_999, 60_000, -200_000].map(aheadOrBehind), [
    "on time",
    "on time",
    "1 min behind",
    "3 min ahead",
  ]);
});

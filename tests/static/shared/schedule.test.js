import assert from "node:assert/strict";
import { test } from "node:test";
import { minutesAndSeconds, placeAt } from "../../../static/shared/schedule.js";

const schedule = [
  { step: 0, starts: 1000, ends: 3000 },
  { step: 1, starts: 3000, ends: 4000 },
];

test("a step gives way to the next at the moment that one starts", () => {
  assert.deepEqual(placeAt({ schedule, held_at: null }, 2999), { slot: schedule[0], left: 1, held: false });
  assert.deepEqual(placeAt({ schedule, held_at: null }, 3000), { slot: schedule[1], left: 1000, held: false });
});

test("the last step stays, with nothing left", () => {
  assert.deepEqual(placeAt({ schedule, held_at: null }, 9000), { slot: schedule[1], left: 0, held: false });
});

test("a screen whose clock is behind shows the first step at its full length", () => {
  assert.equal(placeAt({ schedule, held_at: null }, 0).left, 2000);
});

test("a hold stands in for the clock", () => {
  assert.deepEqual(placeAt({ schedule, held_at: 1500 }, 9000), { slot: schedule[0], left: 1500, held: true });
});

test("a countdown rounds up, so that it shows 0:00 only at the end", () => {
  assert.deepEqual([0, 1, 59_001, 600_000].map(minutesAndSeconds), ["0:00", "0:01", "1:00", "10:00"]);
});

// Which change a phone sends, week by week, with the real notebook and outbox.

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { Notebook } from "../../../../static/participant/answering/notebook.js";
import { Outbox } from "../../../../static/participant/answering/outbox.js";
import { freshStorage, settle } from "../../browser.js";

let [changes, isClosed] = [new Map(), false];

beforeEach(() => {
  freshStorage();
  [changes, isClosed] = [new Map(), false];
  globalThis.fetch = async (path, { body }) => {
    const { pass, receipt, change } = JSON.parse(body);
    if (isClosed) return { status: 409, json: async () => ({ error: "not_open" }) };
    if (change !== undefined) changes.set(receipt, [pass, change]);
    if (path.endsWith("withdraw")) changes.delete(receipt);
    return { status: 200, json: async () => ({}) };
  };
});

function week(number, ...earlier) {
  const notebook = new Notebook(`WEEK${number}`);
  const askings = earlier.map((one) => ({ room: `week ${one}`, step: 0 }));
  const id = `week ${number}`;
  notebook.welcome = { id, pass: id, opened_at: number, steps: [{ kind: "scale" }], earlier: { 0: askings } };
  return notebook;
}

async function tell(notebook, ...events) {
  for (const event of events) notebook.apply(0, event);
  await new Outbox(notebook).flush();
  await settle();
}

const rate = (notebook, score, first) => tell(notebook, { is: "edit", change: { score, first } }, { is: "send" });
const sent = () => Object.fromEntries(changes.values());

test("someone who joined midway sends no change", async () => {
  await rate(week(4, 1), 1);
  await rate(week(8, 1), 3);

  assert.deepEqual(sent(), {});
});

test("a first score that was typed back in serves later weeks too, but only for the same baseline", async () => {
  await rate(week(4, 1), 3, 2);
  await rate(week(6, 1), 5);
  await rate(week(8, 4), 4);

  assert.deepEqual(sent(), { "week 4": 1, "week 6": 3, "week 8": 1 });
});

test("the first score is the one that was counted, and not one that came too late", async () => {
  const first = week(1);
  await rate(first, 2);
  isClosed = true;
  await rate(first, 4);
  await rate(week(2), 4);
  isClosed = false;

  await rate(week(7, 1), 5);
  await rate(week(8, 2), 5);

  assert.deepEqual(sent(), { "week 7": 3 });
});

test("a first score outlives its room", async () => {
  const first = week(1);
  await rate(first, 2);
  await tell(first, { is: "erased" });

  await rate(week(8, 1), 5);

  assert.deepEqual(sent(), { "week 8": 3 });
});

test("a change that was sent before rooms had baselines stays, until its first score is withdrawn", async () => {
  const first = week(4);
  await rate(first, 1);
  await rate(week(8, 4), 3);

  await tell(week(8));
  await tell(week(8, 1, 4));
  assert.deepEqual(sent(), { "week 8": 2 });

  await tell(first, { is: "withdraw" });
  for (const later of first.later) await tell(later);
  assert.deepEqual(sent(), {});
});

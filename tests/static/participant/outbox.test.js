import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { Notebook } from "../../../static/participant/phone/notebook.js";
import { Outbox } from "../../../static/participant/phone/outbox.js";
import { freshStorage, settle } from "../browser.js";

let notebook;
let received;
let replies;

beforeEach((t) => {
  freshStorage();
  t.mock.timers.enable({ apis: ["setTimeout"] });
  t.mock.method(globalThis, "fetch", async (_path, { body }) => {
    received.push(JSON.parse(body));
    const [status, json] = replies.shift();
    return { status, json: async () => json };
  });
  [notebook, received] = [new Notebook("CODE"), []];
  notebook.update(0, { draft: { choice: 1 } });
});

test("an answer is tried again under the same receipt until it is confirmed", async (t) => {
  replies = [
    [507, { error: "disk_full" }],
    [200, {}],
  ];
  const outbox = new Outbox(notebook);

  outbox.queue(0, "send");
  await settle();
  assert.equal(outbox.trouble, "disk_full");
  t.mock.timers.tick(3000);
  await settle();

  assert.deepEqual(received, [received[0], received[0]]);
  assert.deepEqual(notebook.entry(0).sent, { choice: 1 });
});

test("a refusal is final, and the draft stays", async () => {
  replies = [[409, { error: "not_open" }]];

  new Outbox(notebook).queue(0, "send");
  await settle();

  const { draft, queued, refused } = notebook.entry(0);
  assert.deepEqual([draft, queued, refused], [{ choice: 1 }, undefined, "not_open"]);
});

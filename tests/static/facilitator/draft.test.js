import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { Draft } from "../../../static/facilitator/editor/draft.js";
import { freshStorage } from "../browser.js";

const saved = { id: "a", text: "Saved.", version: 1 };
const open = () => new Draft(saved, { value: "" });

globalThis.addEventListener = () => {};
beforeEach(freshStorage);

test("unsaved text outlives a reload, until it is discarded", () => {
  open().replace("Unsaved.");
  assert.deepEqual([open().text, open().unsaved], ["Unsaved.", true]);

  open().discard();

  assert.deepEqual([open().text, open().unsaved], ["Saved.", false]);
});

test("undo and redo go through each change", () => {
  const draft = open();
  draft.replace("One.");
  draft.replace("Two.");

  const texts = ["undo", "undo", "redo", "redo"].map((action) => draft[action]() ?? draft.text);

  assert.deepEqual(texts, ["One.", "Saved.", "One.", "Two."]);
});

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { Draft } from "../../../static/facilitator/draft.js";
import { EditedScript } from "../../../static/facilitator/library/editor/edited-script.js";
import { remember } from "../../../static/shared/storage.js";
import { freshStorage } from "../browser.js";

const SAVED = { text: "Saved.", version: 1 };
const open = (saved = SAVED) => new Draft("draft:a", saved);

beforeEach(freshStorage);

test("unsaved text outlives a reload, until it is discarded", () => {
  open().text = "Unsaved.";
  assert.deepEqual([open().text, open().unsaved], ["Unsaved.", true]);

  open().discard();

  assert.deepEqual([open().text, open().unsaved], ["Saved.", false]);
});

test("unsaved text keeps the version that it was based on", () => {
  open().text = "Unsaved.";

  const later = open({ text: "Newer.", version: 2 });

  assert.deepEqual([later.text, later.version], ["Unsaved.", 1]);
});

test("two tabs keep two drafts, and switching between them loses neither", () => {
  const [one, other] = [open(), open()];
  one.text = "One.";
  other.text = "Other.";

  const third = open();
  const first = third.text;
  third.takeUp(third.others[0]);

  assert.deepEqual([first, third.text].sort(), ["One.", "Other."]);
  assert.deepEqual(
    third.others.map(({ text }) => text),
    [first],
  );
});

test("what is typed while a save is on its way stays unsaved", () => {
  const draft = open();
  draft.text = "Sent, and more.";

  draft.markSaved({ text: "Sent.", version: 2 });

  const later = open({ text: "Sent.", version: 2 });
  assert.deepEqual([later.text, later.version], ["Sent, and more.", 2]);
});

for (const [what, kept] of [
  ["script", { text: "Unsaved.", version: 1 }],
  ["note", "Unsaved."],
]) {
  test(`an unsaved ${what} from an earlier release is taken up`, () => {
    remember("draft:a", kept);

    assert.equal(open().text, "Unsaved.");
  });
}

test("undo and redo go through each change", () => {
  const script = new EditedScript({ id: "a", ...SAVED });
  script.replace("One.");
  script.replace("Two.");

  const texts = ["undo", "undo", "redo", "redo"].map((action) => script[action]() ?? script.draft.text);

  assert.deepEqual(texts, ["One.", "Saved.", "One.", "Two."]);
});

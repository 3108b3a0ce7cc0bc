import assert from "node:assert/strict";
import { test } from "node:test";
import { tokensOf } from "../../../../static/participant/answering/stored-words.js";

const broughtBack = (...details) =>
  tokensOf(...details)
    .filter(({ shown }) => shown[0] === "[")
    .map(({ tap }) => tap?.word);

test("each label stands for its own word, and a contact for none", () => {
  const written = "Anna Berg 07700 900123 met Anna at the Bakery, not [name]. Tom left.";
  const stored = "[name] [phone] met [name] at the […], not [name]. [name] left.";

  assert.deepEqual(broughtBack(stored, written, { names: ["Anna", "Anna Berg", "Tom"], hidden: ["bakery"] }), [
    "Anna Berg",
    undefined,
    "Anna",
    "bakery",
    undefined,
    "Tom",
  ]);
});

test("a name is found after a contact with spaces, with a hyphen, and when it comes twice", () => {
  const [names, hidden] = [["Anna", "Anne-Marie", "Mark"], ["mark"]];
  const cases = [
    ["Ring 07700 900 123 Anna", "Ring [phone] [name]", [undefined, "Anna"]],
    ["020-7946-0958-Anna and Anne-Marie", "[phone]-[name] and [name]", [undefined, "Anna", "Anne-Marie"]],
    ["Mark left a mark, Mark", "[name] left a […], [name]", ["Mark", "mark", "Mark"]],
  ];

  for (const [written, stored, words] of cases)
    assert.deepEqual(broughtBack(stored, written, { names, hidden }), words);
});

test("the tokens spell the stored text, in any script", () => {
  const text = "Ηρεμία, don't\n平静 🙏";
  const tokens = tokensOf(text, text, { names: [], hidden: [] });

  assert.equal(tokens.map(({ shown }) => shown).join(""), text);
  assert.deepEqual(
    tokens.flatMap(({ tap }) => tap?.word ?? []),
    ["Ηρεμία", "don't", "平", "静"],
  );
});

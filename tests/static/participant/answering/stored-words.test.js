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

  assert.deepEqual(broughtBack(stored, written, ["Anna", "Anna Berg", "Tom", "bakery"]), [
    "Anna Berg",
    undefined,
    "Anna",
    "bakery",
    undefined,
    "Tom",
  ]);
});

test("the tokens spell the stored text, in any script", () => {
  const text = "Ηρεμία, don't\n平静 🙏";
  const tokens = tokensOf(text, text, []);

  assert.equal(tokens.map(({ shown }) => shown).join(""), text);
  assert.deepEqual(
    tokens.flatMap(({ tap }) => tap?.word ?? []),
    ["Ηρεμία", "don't", "平", "静"],
  );
});

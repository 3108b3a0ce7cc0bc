// The answers to a `word` question, as a cloud in which the facilitator can strike any word.

import { cloud } from "../shared/cloud.js";
import { make } from "../shared/dom.js";
import { _ } from "./wording.js";

/**
 * A struck word keeps its place, so that no other slips under the pointer.
 * @param {ReviewQuestion} question
 * @param {(word: {step: number, text: string, struck: boolean}) => void} strike
 */
export function wordsToStrike({ step, cloud: shown = [], struck = [] }, strike) {
  const words = [...shown, ...struck].sort(
    (one, other) => other.count - one.count || one.text.localeCompare(other.text),
  );
  const list = cloud(words, (word) => {
    const [{ text, count }, isStruck] = [word, struck.includes(word)];
    const onclick = () => strike({ step, text, struck: !isStruck });
    const id = `strike-${step}-${words.indexOf(word)}`;
    const button = make("button", { id, onclick }, make(isStruck ? "s" : "span", {}, text));
    if (count > 1) button.append(make("small", {}, ` ${count}`));
    const does = isStruck ? _("Bring back “%(word)s”", { word: text }) : _("Strike “%(word)s”", { word: text });
    button.setAttribute("aria-label", `${does}, ${count}`);
    return button;
  });
  list.classList.add("to-strike");
  return list;
}

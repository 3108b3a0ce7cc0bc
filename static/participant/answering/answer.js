// One person's answer to one question, as a state machine. No DOM, storage or network.
//
// `wish` is what the writer wants the server to hold, and `stored` what it is known to hold.
// `nextErrand` gives the request that would make them match, so a reload or a second tab can carry on.

/**
 * @typedef {{text?: string, choice?: number, score?: number, change?: number, share?: string, keep?: string[],
 *   hide?: string[]}} Sent
 * @typedef {Sent & {ratings?: (number | null)[], first?: number, source?: Asking}} Content also has the fields that are never sent
 * @typedef {object} Answer
 * @property {Content} draft what is in the box
 * @property {Content | "withdraw"} [wish]
 * @property {{content?: Content, text?: string, names?: string[]}} [stored] empty if the version is not known
 * @property {boolean} [takenBack] the writer changed the words while they were being sent
 * @property {Content} [rated] the score that Send was last pressed on
 * @property {boolean} [unsure] a request has had no reply, so `stored` may be wrong
 * @property {boolean} [groupMaySee] the server may hold a version that can be shown to the group
 * @property {string} [receipt]
 * @property {string} [refused] the server's error word
 * @property {"passed" | "kept" | "withdrawn" | "erased" | "cleared"} [aside] why the writer has nothing more to do here
 * @property {Content[]} [undo] the words kept and hidden before each tap
 * @property {boolean} [seen] whether this phone has shown the question
 * @typedef {{do: "send" | "withdraw" | "check", content?: Content, before: Answer}} Errand
 * @typedef {{is: "edit", change: Content} | {is: "hide" | "unhide" | "keep", word: string}
 *   | {is: "send" | "undo" | "withdraw" | "erased" | "seen"} | {is: "aside", as?: "passed" | "kept"}
 *   | {is: "clear", stillSends?: boolean}
 *   | {is: "unanswered", errand: Errand, receipt: string} | {is: "reply", errand: Errand, reply: any}} Happening
 */

/**
 * @param {Answer} answer
 * @param {Happening} event
 * @returns {Answer}
 */
export function after(answer, event) {
  const { draft, undo = [] } = answer;
  const { keep = [], hide = [] } = draft;
  switch (event.is) {
    case "edit":
      return narrowed(edited(answer, event.change));
    case "send":
      return !isComplete(draft) || draft.share === "phone" ? answer : sending(answer, draft);
    case "hide": {
      const stillKept = keep.filter((name) => !wordsIn(name).includes(event.word.toLowerCase()));
      // A word that was kept becomes [name] again.
      return chosen(answer, stillKept.length < keep.length ? { keep: stillKept } : { hide: [...hide, event.word] });
    }
    case "unhide":
      return chosen(answer, { hide: without(hide, event.word) });
    case "keep":
      return chosen(answer, { keep: [...keep, event.word], hide: without(hide, event.word) });
    case "undo":
      return undo.length ? { ...chosen(answer, undo[undo.length - 1]), undo: undo.slice(0, -1) } : answer;
    case "withdraw":
      return withdrawn(answer);
    case "aside":
      return { ...answer, aside: event.as, takenBack: undefined };
    case "seen":
      return { ...answer, seen: true };
    case "clear":
      return event.stillSends && isWaiting(answer) ? outOfSight(answer) : cleared(answer);
    case "erased":
      return {
        ...holdingNothing(withWordsBack(answer)),
        wish: undefined,
        rated: answer.rated && countedScore(answer),
        aside: mayBeStored(answer) ? "erased" : answer.aside,
      };
    case "unanswered": {
      const { do: verb, content } = event.errand;
      const groupMaySee = answer.groupMaySee || content?.share === "group";
      return verb === "check" ? answer : { ...answer, receipt: event.receipt, unsure: true, groupMaySee };
    }
    case "reply":
      return replied(answer, event.errand, event.reply);
  }
}

/**
 * @param {Answer} answer
 * @returns {Errand | null}
 */
export function nextErrand(answer) {
  const { wish, unsure } = answer;
  if (wish === "withdraw") return mayBeStored(answer) ? { do: "withdraw", before: answer } : null;
  if (wish && !holds(answer, wish)) return { do: "send", content: wish, before: answer };
  return unsure ? { do: "check", before: answer } : null;
}

/**
 * Returns the name of the status line that the card should show.
 * @param {Answer} answer
 * @param {{closed: boolean, trouble: string}} situation
 */
export function statusOf(answer, { closed, trouble }) {
  const { draft, stored, unsure, refused, aside } = answer;
  const errand = nextErrand(answer);
  const over = closed || refused === "not_open";
  if (errand?.do === "withdraw") return "withdrawing";
  if (errand?.do === "send" && aside === "cleared") return "cleared-waiting";
  if (errand?.do === "send" && same(errand.content, draft)) return trouble || "sending";
  if (unsure) return "unsure";
  if (aside && aside !== "passed") return aside;
  if (holds(answer, draft)) return over ? "closed-sent" : "sent";
  if (over && stored) return "closed-earlier";
  if (over) return isBlank(draft) ? "closed" : draft.share === "phone" ? "kept" : "closed-unsent";
  if (refused) return refused === "too_large" ? refused : "refused";
  return stored ? "changed" : answer.takenBack ? "taken-back" : (aside ?? "");
}

/** @param {Answer} answer */
export function mayBeStored({ stored, unsure }) {
  return Boolean(stored || unsure);
}

/**
 * Whether Send was pressed, and the server has not yet confirmed it.
 * @param {Answer} answer
 */
export function isWaiting(answer) {
  return nextErrand(answer)?.do === "send";
}

/**
 * Returns the score that went into its question's totals, if one did. It outlives the deletion of the room.
 * @param {Answer} answer
 */
export function countedScore(answer) {
  if (answer.wish === "withdraw") return undefined;
  return answer.stored?.content ?? (answer.stored || answer.aside === "erased" ? answer.rated : undefined);
}

/** @param {Answer} answer */
export function isUnfinished(answer) {
  return Boolean(nextErrand(answer)) || !(isBlank(answer.draft) || answer.aside || holds(answer, answer.draft));
}

/**
 * Whether the server is known to hold exactly this content.
 * @param {Answer} answer
 * @param {Content} content
 */
export function holds({ stored, unsure }, content) {
  return !unsure && Boolean(stored?.content) && same(stored?.content, content);
}

/** @param {Content} content */
export function isBlank(content) {
  return !isComplete(content) && !content.ratings?.some((rating) => rating !== null);
}

/** @param {Content} content */
export function isComplete({ text, choice, score, change }) {
  return Boolean(text?.trim()) || (choice ?? score ?? change) !== undefined;
}

/**
 * Returns only the fields that may be sent to the server.
 * @param {Content} content
 * @returns {Sent}
 */
export function toSend({ text, choice, score, change, share, keep, hide } = {}) {
  return { text, choice, score, change, share, keep, hide };
}

/**
 * @param {Answer} answer
 * @param {Content} change
 * @returns {Answer}
 */
function edited(answer, change) {
  const { draft: old, wish, stored } = answer;
  const draft = { ...old, ...change };
  const reopened = { ...answer, draft, refused: undefined, aside: undefined };
  if (sameWords(draft, old)) return reopened;

  const untouched = sharedEnds(old.text ?? "", draft.text ?? "");
  // A name stays kept only while it is in a part of the text that the edit left alone.
  draft.keep = old.keep?.filter((name) => untouched.some((end) => end.includes(name)));
  const isOnItsWay = typeof wish === "object" && sameWords(wish, old) && !holds(answer, wish);
  const takenBack = !isBlank(draft) && (isOnItsWay || Boolean(answer.takenBack));
  // Changed words never leave without Send. A choice about the words that are stored still goes.
  const stillGoes = wish === "withdraw" || (wish && sameWords(wish, stored?.content));
  return { ...reopened, undo: [], takenBack, wish: stillGoes ? wish : undefined };
}

/**
 * Applies a more private sharing choice at once, without Send, to what is stored or being sent.
 * @param {Answer} answer
 * @returns {Answer}
 */
function narrowed(answer) {
  const { draft, wish, stored, unsure } = answer;
  if (wish === "withdraw") return answer;
  if (draft.share === "phone") return wish || mayBeStored(answer) ? withdrawn(answer) : answer;
  if (draft.share !== "facilitator") return answer;
  const words = wish ?? (answer.groupMaySee && !unsure && stored?.content);
  if (words) return { ...answer, wish: { ...words, share: draft.share } };
  return answer.groupMaySee ? withdrawn(answer) : answer;
}

/**
 * Applies the writer's choice to keep or hide a word, and sends it at once.
 * @param {Answer} answer
 * @param {Content} choices
 */
function chosen(answer, choices) {
  const { draft, undo = [] } = answer;
  const { keep = [], hide = [] } = { ...draft, ...choices };
  const changed = { ...draft, keep: [...new Set(keep)], hide: [...new Set(hide)] };
  if (!canChooseWords(answer) || same(changed, draft)) return answer;
  return sending({ ...answer, draft: changed, undo: [...undo, { keep: draft.keep, hide: draft.hide }] }, changed);
}

/**
 * Words can be tapped only while the box holds what was sent. Otherwise a tap would send an unfinished edit.
 * @param {Answer} answer
 */
export function canChooseWords({ draft, stored, wish }) {
  return wish !== "withdraw" && sameWords(draft, stored?.content) && draft.share === stored?.content?.share;
}

/**
 * @param {Answer} answer
 * @param {Content} wish
 * @returns {Answer}
 */
function sending(answer, wish) {
  const rated = wish.score === undefined ? undefined : wish;
  return { ...answer, wish, rated, takenBack: undefined, refused: undefined, aside: undefined };
}

/**
 * @param {Answer} answer
 * @returns {Answer}
 */
function withdrawn(answer) {
  const settled = { takenBack: undefined, rated: undefined, refused: undefined, undo: [] };
  return { ...withWordsBack(answer), ...settled, wish: "withdraw", aside: "withdrawn" };
}

/**
 * Copies the stored words into an empty box, so that the writer still has them once the server's copy is gone.
 * @param {Answer} answer
 * @returns {Answer}
 */
function withWordsBack(answer) {
  const { draft, stored } = answer;
  return isBlank(draft) && stored?.content ? { ...answer, draft: { ...stored.content, share: draft.share } } : answer;
}

/** @type {(answer: Answer) => Answer} */
const holdingNothing = (answer) => ({ ...answer, stored: undefined, unsure: false, groupMaySee: false });

/**
 * Forgets the words. It remembers that the question was answered, and any withdrawal that is still to be sent.
 * @param {Answer} answer
 * @returns {Answer}
 */
function cleared(answer) {
  const { wish, receipt, draft, groupMaySee, unsure } = answer;
  if (!mayBeStored(answer)) return { draft: {}, seen: true };
  const left = { draft: {}, seen: true, stored: {} };
  if (wish === "withdraw" || (groupMaySee && draft.share !== "group")) return { ...left, wish: "withdraw", receipt };
  return { ...left, aside: "cleared", ...(unsure && { unsure, receipt }) };
}

/**
 * Forgets the words, except for the version that is waiting. That is no longer shown, and goes once it has been sent.
 * @param {Answer} answer
 * @returns {Answer}
 */
function outOfSight({ wish, receipt, stored, unsure, groupMaySee }) {
  return { draft: {}, seen: true, aside: "cleared", wish, receipt, stored: stored && {}, unsure, groupMaySee };
}

/**
 * @param {Answer} answer
 * @param {Errand} errand
 * @param {any} reply
 * @returns {Answer}
 */
function replied(answer, { do: verb, content, before }, reply) {
  if (answer.aside === "erased") return holdingNothing(answer);
  if (answer.aside === "cleared" && verb === "check")
    return cleared({ draft: {}, stored: reply.stored ? {} : undefined });
  if (answer.aside === "cleared") {
    if (!answer.wish) return answer;
    // The words go now. What may be stored can stay shared only if its writer meant it to be.
    const draft = { share: content?.share };
    return cleared(reply.error ? { ...before, wish: undefined, draft } : { draft, stored: {} });
  }
  if (verb === "check" && reply.stored) return { ...answer, stored: {}, unsure: false };
  if (verb !== "send") return holdingNothing(answer);
  if (!reply.error) {
    // If the words were cleared from this browser meanwhile, they are not written back.
    const stored =
      answer.draft.text === undefined && isBlank(answer.draft)
        ? {}
        : { content, text: reply.text ?? undefined, names: reply.names };
    return { ...answer, stored, unsure: false, groupMaySee: content?.share === "group" };
  }
  const unchanged = { ...answer, unsure: before.unsure, groupMaySee: before.groupMaySee };
  if (typeof answer.wish !== "object" || !same(answer.wish, content)) return unchanged;
  const refused = { ...unchanged, wish: undefined, refused: reply.error };
  const held = before.stored?.content;
  const hushed = held && content && morePrivate(held, content);
  if (!hushed || same(hushed, held)) return narrowed(refused);
  // The stored version must still be made more private. If that is what the server refused, withdraw it.
  return same(hushed, content) ? withdrawn(refused) : { ...refused, wish: hushed };
}

/**
 * Returns the stored version with only those changes that hide something, which even a closed question accepts.
 * @param {Content} held
 * @param {Content} wanted
 * @returns {Content}
 */
function morePrivate(held, wanted) {
  const share = wanted.share === "facilitator" ? wanted.share : held.share;
  const hide = [...new Set([...(held.hide ?? []), ...(wanted.hide ?? [])])];
  return { ...held, share, hide, keep: held.keep?.filter((name) => wanted.keep?.includes(name)) };
}

/**
 * Returns the start and the end of the text that an edit did not change.
 * @param {string} old
 * @param {string} text
 */
function sharedEnds(old, text) {
  const most = Math.min(old.length, text.length);
  let [start, end] = [0, 0];
  while (start < most && old[start] === text[start]) start++;
  while (start + end < most && old[old.length - 1 - end] === text[text.length - 1 - end]) end++;
  return [text.slice(0, start), text.slice(text.length - end)];
}

/** @param {string} phrase */
const wordsIn = (phrase) => phrase.toLowerCase().split(/[^\p{L}\p{N}\p{M}'’]+/u);

/** @type {(hidden: string[], phrase: string) => string[]} */
const without = (hidden, phrase) =>
  hidden.filter((word) => ![phrase.toLowerCase(), ...wordsIn(phrase)].includes(word.toLowerCase()));

const SUBSTANCE = /** @type {const} */ (["text", "choice", "score", "change", "first"]);

/** @type {(one: Content, other?: Content) => boolean} */
const sameWords = (one, other) => SUBSTANCE.every((name) => one[name] === other?.[name]);

/** @type {(one?: Content, other?: Content) => boolean} */
const same = (one, other) => spelledOut(one) === spelledOut(other);

/** @param {Content} content */
function spelledOut({ share, keep = [], hide = [], ...content } = {}) {
  return JSON.stringify([SUBSTANCE.map((name) => content[name]), share, keep, hide]);
}

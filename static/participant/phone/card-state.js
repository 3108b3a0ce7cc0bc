// What a card says and offers, given what has been written and where the room is.

import { isBlank, same } from "./notebook.js";

/**
 * The name of one of the card template's status lines.
 * @param {import("./notebook.js").Entry} entry
 * @param {{closed: boolean, trouble: string, erased: boolean}} situation
 */
export function statusOf({ draft, queued, sent, refused, setAside }, { closed, trouble, erased }) {
  if (erased && sent) return "erased";
  if (queued?.do === "withdraw") return "withdrawing";
  if (queued && same(draft, queued.content)) return trouble || "sending";
  if (sent && same(draft, sent)) return closed ? "closed-sent" : "sent";
  if (setAside === "withdrawn" || setAside === "kept") return setAside;
  if (closed && sent) return "closed-earlier";
  if (closed || refused === "not_open") return isBlank(draft) ? "closed" : "closed-unsent";
  if (refused) return refused === "too_large" ? refused : "refused";
  return setAside ?? (sent ? "changed" : "");
}

/** @param {import("./notebook.js").Entry} entry */
export function isUnfinished({ draft, sent, setAside, queued }) {
  return Boolean(queued) || (!isBlank(draft) && !setAside && !same(draft, sent));
}

/**
 * The names of the buttons to show.
 * @param {import("./notebook.js").Entry} entry
 * @param {{closed: boolean, erased: boolean, pinned: boolean}} situation `pinned` if the card would be shown in any case
 */
export function actionsOf(entry, { closed, erased, pinned }) {
  const { draft, receipt, queued, preview, setAside } = entry;
  const mayBeStored = Boolean(receipt || queued) && !erased;
  const withdraw = mayBeStored && queued?.do !== "withdraw" && "withdraw";
  if (closed) return [withdraw, isUnfinished(entry) && !pinned && "put-away"];
  if (setAside === "passed") return ["reopen"];
  const submit = draft.share === "phone" ? "keep" : preview ? "approve" : "send";
  return [withdraw, !mayBeStored && !setAside && "pass", submit];
}

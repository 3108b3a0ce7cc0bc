// The facilitator's calls to the server.

import { find } from "../shared/dom.js";
import { send } from "../shared/server.js";
import { _ } from "./wording.js";

/** How long to wait before calling again, when Stillroom could not be reached. */
export const RETRY_MS = 3000;

const STOPPED_BY_A_PROXY = {
  error: "too_large",
  message: _("That is larger than the server in front of Stillroom allows. Whoever runs it can raise the limit."),
};

export class Refused extends Error {
  /** @param {Refusal} refusal */
  constructor(refusal) {
    super(forPeople(refusal));
    this.error = refusal.error;
    this.newer = refusal.newer;
    this.canDownload = refusal.can_download;
  }
}

export function unreachable() {
  return new Refused({ error: "offline", message: _("Stillroom cannot be reached. Is it still running?") });
}

/**
 * A refusal's message, without the name of the field that it starts with for programs.
 * @param {Refusal} refusal
 */
export function forPeople({ field, message }) {
  return field ? message.slice(`${field}: `.length) : message;
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body] sent as JSON, unless it is a form or a file
 * @returns {Promise<any>} the reply; anything else is thrown as Refused
 */
export async function call(method, path, body) {
  const headers = { "X-CSRFToken": find("[name=csrf-token]", HTMLMetaElement).content };
  const content = body instanceof FormData || body instanceof Blob ? body : JSON.stringify(body);
  const reply = await send(path, { method, headers, body: content })
    .then((response) => response.json().catch(() => (response.status === 413 ? STOPPED_BY_A_PROXY : Promise.reject())))
    .catch(() => Promise.reject(unreachable()));
  if (reply.error) throw new Refused(reply);
  return reply;
}

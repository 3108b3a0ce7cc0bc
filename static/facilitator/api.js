// The facilitator's calls to the server.

import { find, setText } from "../shared/dom.js";

export class Refused extends Error {
  /** @param {Refusal} refusal */
  constructor({ error, message }) {
    super(message);
    this.error = error;
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body] sent as JSON, unless it is a form
 * @returns {Promise<any>} the reply; anything else is thrown as Refused
 */
export async function call(method, path, body) {
  const headers = { "X-CSRFToken": find("[name=csrf-token]", HTMLMetaElement).content };
  const content = body instanceof FormData ? body : JSON.stringify(body);
  const reply = await fetch(path, { method, headers, body: content })
    .then((response) => response.json())
    .catch(() => ({ error: "offline", message: "Stillroom cannot be reached. Is it still running?" }));
  if (reply.error) throw new Refused(reply);
  return reply;
}

/** @param {string} text */
export function tell(text) {
  setText(find("#message"), text);
}

/**
 * Wraps a handler so that a refusal is shown in the page's #message.
 * @template {unknown[]} Details
 * @param {(...details: Details) => Promise<unknown>} action
 */
export function telling(action) {
  return async (/** @type {Details} */ ...details) => {
    tell("");
    try {
      await action(...details);
    } catch (problem) {
      if (!(problem instanceof Refused)) throw problem;
      tell(problem.message);
    }
  };
}

/**
 * @param {string} selector which the page need not have
 * @param {() => Promise<unknown>} action
 */
export function onClick(selector, action) {
  document.querySelector(selector)?.addEventListener("click", telling(action));
}

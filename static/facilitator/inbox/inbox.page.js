// The teacher's inbox. A reply that she has begun stays in this browser until it is sent.

import { find, findAll, parsePage, setText } from "../../shared/dom.js";
import { follow, PAGE_VERSION } from "../../shared/follow.js";
import { refreshFrom } from "../../shared/refresh.js";
import { keysUnder, recall, remember } from "../../shared/storage.js";
import { call } from "../api.js";
import { confirmed } from "../confirm.js";
import { onClick, onSwitch, redrawAfter } from "../page.js";
import { _, ngettext } from "../wording.js";

const { api = "" } = find("#inbox").dataset;
const forms = () => findAll(".question");
const boxOf = (/** @type {HTMLElement} */ form) => find("textarea", HTMLTextAreaElement, form);
const DRAFTS = `reply:${api}:`;

function takeUpDrafts() {
  for (const form of forms()) {
    const text = recall(DRAFTS + form.dataset.id) ?? boxOf(form).defaultValue;
    if (boxOf(form).value.trim() !== text.trim()) boxOf(form).value = text;
    drawState(form);
  }
  // A reply may quote its question, so it goes when that is withdrawn.
  const here = forms().map((form) => DRAFTS + form.dataset.id);
  for (const key of keysUnder(DRAFTS)) if (!here.includes(key)) remember(key, null);
}

/** @param {HTMLElement} form */
function drawState(form) {
  const [box, tick, state] = [boxOf(form), form.querySelector("input"), find("[role=status]", HTMLElement, form)];
  const isChanged = box.value.trim() !== box.defaultValue || tick?.checked !== tick?.defaultChecked;
  remember(DRAFTS + form.dataset.id, box.value.trim() === box.defaultValue ? null : box.value);
  setText(state, isChanged ? _("Not sent yet") : (state.dataset.saved ?? ""));
}

/**
 * @param {string} event
 * @param {(form: HTMLElement, event: Event) => unknown} handle
 */
function onAnyQuestion(event, handle) {
  addEventListener(event, (happened) => {
    const form = happened.target instanceof Element && happened.target.closest(".question");
    if (form instanceof HTMLElement) handle(form, happened);
  });
}

onAnyQuestion("input", drawState);
onAnyQuestion("submit", (form, event) => {
  event.preventDefault();
  const sent = { reply: boxOf(form).value, shared: Boolean(form.querySelector("input")?.checked) };
  redrawAfter(() => call("PUT", `${api}/${form.dataset.id}`, sent), boxOf(form).id);
});
onAnyQuestion("click", async (form, { target }) => {
  if (!(target instanceof Element && target.matches("[name=delete]"))) return;
  const text = _("Its asker will see that you no longer have it.");
  if (!(await confirmed({ title: _("Delete this question?"), text, yes: _("Delete it"), no: _("Keep it") }))) return;
  redrawAfter(() => call("DELETE", `${api}/${form.dataset.id}`), "takes");
});
onClick("#clear", async () => {
  const questions = forms().flatMap((form) => (boxOf(form).value.trim() ? [] : [form.dataset.id]));
  const text = _("Their askers will see that you no longer have them.");
  const title = ngettext("Delete %(num)s question?", "Delete %(num)s questions?", questions.length);
  if (!(await confirmed({ title, text, yes: _("Delete them"), no: _("Keep them") }))) return;
  await redrawAfter(() => call("DELETE", api, { questions }), "takes");
});
onSwitch("#takes", ({ checked }) => call("PATCH", api, { on: checked }));

takeUpDrafts();
follow(
  location.pathname,
  (html, ok) => {
    // Only withdrawals show at once. To see a question arrive would tell her when it was asked.
    const [fresh, here] = [parsePage(html), forms().map((form) => form.dataset.id)];
    for (const form of findAll(".question", fresh)) if (!here.includes(form.dataset.id)) form.remove();
    if (findAll(".question", fresh).length < here.length || !ok) refreshFrom(fresh, ok);
    if (ok) takeUpDrafts();
  },
  { version: PAGE_VERSION },
);

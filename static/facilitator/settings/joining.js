// The switch "Where people join".

import { find } from "../../shared/dom.js";
import { call } from "../api.js";
import { confirmed } from "../confirm.js";
import { telling } from "../page.js";
import { refreshPage } from "../refresh.js";
import { _ } from "../wording.js";

const LEAVING_AN_ADDRESS = {
  title: _("Stop using this address?"),
  text: _("Phones that joined there may be cut off, and cards that you printed will lead nowhere."),
  yes: _("Stop using it"),
  no: _("Keep it"),
};

// On the document, since the form is replaced when the choice changes.
document.addEventListener("input", ({ target }) => {
  if (target instanceof Element && target.closest("#where")) find("#switching").hidden = false;
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement && form.id === "where")) return;
  event.preventDefault();
  telling(choose)(form);
});

/** @param {HTMLFormElement} form */
async function choose(form) {
  const choice = Object.fromEntries(new FormData(form));
  const isLeaving = choice.where !== form.dataset.where && document.querySelector("#standing .qr");
  if (isLeaving && !(await confirmed(LEAVING_AN_ADDRESS))) return form.reset();
  await call("PUT", "/api/joining", choice);
  find("#switching").hidden = true;
  await refreshPage();
}

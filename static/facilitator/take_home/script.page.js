// A script's take-home page, where the teacher chooses its practices and writes its homework.

import { find, findAll, pageData } from "../../shared/dom.js";
import { call } from "../api.js";
import { Notes, saveBeforeLinks } from "../notes.js";
import { redrawAfter } from "../page.js";

/** @type {{id: string, going: string[]}} */
const { id, going } = pageData("#take-home");
const api = `/api/scripts/${id}/home`;
saveBeforeLinks([new Notes(api, "homework")]);

const boxes = /** @type {HTMLInputElement[]} */ (findAll(".take-home-list input"));
for (const box of boxes) {
  box.addEventListener("click", (click) => {
    const practices = boxes.filter(({ checked }) => checked).map(({ value }) => value);
    click.preventDefault(); // The tick comes with the redrawn page, so it never shows what was not saved.
    redrawAfter(() => call("PUT", api, { practices }), box.id);
  });
}

find("#add").addEventListener("submit", (event) => {
  event.preventDefault();
  const { value } = find("#to-add", HTMLSelectElement);
  redrawAfter(() => call("PUT", api, { practices: [...going, value] }), `goes-${value}`);
});

// A course's page: its classes, what is shared, and the buttons that rename it, start it again and delete it.

import { find, findAll, make, pageData } from "../../shared/dom.js";
import { call } from "../api.js";
import { askForText, confirmed } from "../confirm.js";
import { Notes, saveBeforeLinks } from "../notes.js";
import { leaveFor, onClick, onSwitch, redraw, redrawAfter } from "../page.js";
import { _, ngettext } from "../wording.js";
import { editDates } from "./dates.js";
import { moveRoom } from "./moving.js";
import { NAME, startCourse } from "./naming.js";

/** @type {{id: string, name: string, helpContact: string, toCome: string[], dates: import("./dates.js").ClassDate[], classes: number, rooms: number}} */
const course = pageData("#course");
const api = `/api/courses/${course.id}`;
const words = new Notes(api, "sponsor");
saveBeforeLinks([words]);

/** @param {string[]} scripts */
const saveToCome = (scripts) => call("PATCH", api, { to_come: scripts, was: course.toCome });

find("#add").addEventListener("submit", (event) => {
  event.preventDefault();
  const [{ value, dataset }] = find("#to-add", HTMLSelectElement).selectedOptions;
  if ("room" in dataset) moveRoom(value, course.id, "to-add");
  else redrawAfter(() => saveToCome([...course.toCome, value]), "to-add");
});

for (const button of findAll("[data-moves]")) {
  const [from, by] = [Number(button.parentElement?.dataset.place), Number(button.dataset.moves)];
  const scripts = [...course.toCome];
  const moved = scripts.splice(from, 1);
  if (by) scripts.splice(from + by, 0, ...moved);
  button.onclick = () =>
    redrawAfter(() => saveToCome(scripts), by ? `${by < 0 ? "up" : "down"}-${from + by}` : "to-add");
}

for (const button of findAll("[data-takes-out]")) {
  button.onclick = () => moveRoom(button.dataset.takesOut ?? "", "", "to-add");
}

onSwitch("[data-shares]", ({ checked, dataset }) => call("PATCH", `/api/rooms/${dataset.shares}`, { shared: checked }));

onSwitch("[data-shares-ahead]", ({ checked, dataset }) =>
  call("PUT", `${api}/ahead/${dataset.sharesAhead}`, { shared: checked }),
);
if (course.classes) editDates(api, course.dates);

onClick("#rename", () =>
  askForText(
    { ...NAME, title: _("Rename"), text: _("Its code stays the same."), value: course.name, yes: _("Rename") },
    (name) => call("PATCH", api, { name }).then(() => location.reload()),
  ),
);

onClick("#help-contact", () => {
  const text = _("The course’s page shows this before people ask you a question, and under “Steady myself”.");
  const question = { title: _("Help contact"), label: _("Help contact"), text, yes: _("Save"), required: false };
  return askForText({ ...question, value: course.helpContact }, (help_contact) =>
    call("PATCH", api, { help_contact }).then(() => redraw("help-contact")),
  );
});

onClick("#again", () =>
  startCourse(`${api}/again`, {
    title: _("Start again for a new group"),
    text: _("The new course has the same scripts and a code of its own. This one stays as it is."),
    value: course.name,
  }),
);

onClick("#delete", async () => {
  const [keep, remove] = ["keep", "delete"].map((value) =>
    make("input", { type: "radio", name: "rooms", value, checked: value === "keep" }),
  );
  const choices = [
    make(
      "label",
      { className: "choice" },
      keep,
      ngettext("Keep its %(num)s room among my past rooms", "Keep its %(num)s rooms among my past rooms", course.rooms),
    ),
    make(
      "label",
      { className: "choice" },
      remove,
      ngettext(
        "Delete its %(num)s room too, with every answer",
        "Delete its %(num)s rooms too, with every answer",
        course.rooms,
      ),
    ),
  ];
  const text = _(
    "Its code will stop working. Questions from its page, and your words for its sponsor, will be gone. Your scripts stay.",
  );
  const question = {
    title: _("Delete “%(title)s”?", { title: course.name }),
    text,
    yes: _("Delete for good"),
    no: _("Keep it"),
  };
  if (!(await confirmed(question, ...(course.rooms ? choices : [])))) return;
  await call("DELETE", `${api}?rooms=${remove.checked ? "delete" : "keep"}`);
  words.discard();
  await leaveFor("/console");
});

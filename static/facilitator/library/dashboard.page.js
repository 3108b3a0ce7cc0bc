// The places of the library: courses, scripts and past rooms.

import { find } from "../../shared/dom.js";
import { call } from "../api.js";
import { startCourse } from "../courses/naming.js";
import { onClick, onFiles, redrawAfter, telling } from "../page.js";
import { _ } from "../wording.js";
import { startCourseFrom } from "./course-from-files.js";

onClick("#new-course", () =>
  startCourse("/api/courses", {
    title: _("Start a course"),
    text: _("A course has one code for all its classes, and one report. People will see its name."),
  }),
);

const picker = find("#course-files", HTMLInputElement);
onClick("#from-files", async () => picker.click());
onFiles(picker, telling(startCourseFrom));

onClick("#samples", () =>
  redrawAfter(() => call("PUT", "/api/samples", { shown: find("#samples").dataset.shows === "yes" }), "samples"),
);

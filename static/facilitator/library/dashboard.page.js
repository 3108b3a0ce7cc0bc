// The dashboard, which is the facilitator's first page.

import { startCourse } from "../courses/naming.js";
import { onClick } from "../page.js";

onClick("#new-course", () =>
  startCourse("/api/courses", {
    title: "Start a course",
    text: "A course has one code for all its classes, and one report. People will see its name.",
  }),
);

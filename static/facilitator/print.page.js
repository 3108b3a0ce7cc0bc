// The button on a page that is meant for paper.

import { find } from "../shared/dom.js";

find("#print").addEventListener("click", () => print());

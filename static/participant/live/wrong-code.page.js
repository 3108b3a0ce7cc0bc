// A code is wrong once its room is deleted, but what was written in it is still this person's to read.

import { find } from "../../shared/dom.js";
import { Notebook } from "../answering/notebook.js";

const code = find("#code", HTMLInputElement).value;
if (new Notebook(code).welcome) location.replace(`/r/${code}?kept`);

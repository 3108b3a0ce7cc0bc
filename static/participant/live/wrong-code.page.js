// The join page after a wrong code. If it was a deleted room's, opens what this person wrote there.

import { find } from "../../shared/dom.js";
import { Notebook } from "../answering/notebook.js";

const code = find("#code", HTMLInputElement).value;
if (new Notebook(code).welcome) location.replace(`/r/${code}?kept`);

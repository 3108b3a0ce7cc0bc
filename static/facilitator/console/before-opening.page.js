// The questions that come before a room opens.

import { submitsOnce } from "../page.js";

submitsOnce("#open");

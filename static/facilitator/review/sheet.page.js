// The printed review, and the comparison of rooms.

import { keepSheetFresh } from "./sheet.js";

keepSheetFresh();

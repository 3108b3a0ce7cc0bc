// A sheet for printing is drawn again when something in it is removed.

import { pageData } from "../../shared/dom.js";
import { Released } from "../released.js";

/** @type {{room: string, tag: string}} */
const { room, tag } = pageData("#shown");
new Released(`/api/rooms/${room}`, () => location.reload(), tag).follow();

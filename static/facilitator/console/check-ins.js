// Who has asked to be checked on. Each stays, without sound or colour, until it is acknowledged.

import { find, make } from "../../shared/dom.js";
import { call } from "../api.js";

/**
 * @param {string} api the room's address
 * @param {import("../../shared/live-room.js").LiveRoom} room
 * @param {(message: string) => void} say
 */
export function showCheckIns(api, room, say) {
  let shown = "";
  room.socket.on("counts", (/** @type {Counts} */ { check_ins = [] }) => {
    if (shown === JSON.stringify(check_ins)) return;
    shown = JSON.stringify(check_ins);
    const lines = check_ins.map(({ id, name }) => {
      const onclick = () => call("DELETE", `${api}/check-ins/${id}`).catch((problem) => say(problem.message));
      const words = make("span", {}, "Please check on: ", make("bdi", {}, name));
      return make("p", { className: "notice check-in" }, words, make("button", { onclick }, "Seen"));
    });
    find("#check-ins").replaceChildren(...lines);
  });
}

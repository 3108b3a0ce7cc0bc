// Who has asked to be checked on. Each stays, without sound or colour, until it is acknowledged.

import { find, make } from "../../shared/dom.js";
import { call } from "../api.js";
import { _, ngettext } from "../wording.js";

/**
 * @param {string} api the room's address
 * @param {import("../../shared/live-room.js").LiveRoom} room
 * @param {(message: string) => void} say
 */
export function showCheckIns(api, room, say) {
  let shown = "";
  /** @type {Set<string>} in the order that they came, which the server does not keep */
  const met = new Set();
  room.onCounts(({ check_ins = [] }) => {
    if (shown === JSON.stringify(check_ins)) return;
    shown = JSON.stringify(check_ins);
    for (const { id } of check_ins) met.add(id);
    const waiting = [...met].flatMap((id) => check_ins.find((request) => request.id === id) ?? []);
    const howMany = ngettext("%(num)s request is waiting.", "%(num)s requests are waiting.", waiting.length);
    const count = make("p", { className: "small gentle" }, howMany);
    const lines = waiting.map(({ id, name }) => {
      const onclick = () => call("DELETE", `${api}/check-ins/${id}`).catch((problem) => say(problem.message));
      const words = make("span", {}, _("Please check on:"), " ", make("bdi", {}, name));
      return make("p", { className: "notice check-in" }, words, make("button", { onclick }, _("Seen")));
    });
    find("#check-ins").replaceChildren(waiting.length > 2 ? count : "", ...lines);
  });
}

// A script's parts, with their lengths and clock times. Its markup is templates/facilitator/library/agenda.html.

import { find, findAll, make, setText } from "../../shared/dom.js";
import { timeOfDay } from "../../shared/schedule.js";
import { recall, remember } from "../../shared/storage.js";
import { hoursAndMinutes } from "../wording.js";

export class Agenda {
  #start = find("#agenda-start", HTMLInputElement);
  #scriptId;
  #tools;
  /** @type {AgendaPart[]} */
  #parts = [];

  /**
   * @param {() => string | null} scriptId for which the start is remembered. A new script has the last one chosen
   * @param {(part: AgendaPart, place: number) => Node | string} [tools] for each row
   */
  constructor(scriptId, tools = () => "") {
    this.#scriptId = scriptId;
    this.#tools = tools;
    this.#start.value = recall(`starts:${scriptId()}`) ?? recall("starts") ?? this.#start.value;
    this.#start.addEventListener("input", () => this.#start.value && this.startAt(this.#start.value));
  }

  get rows() {
    return findAll("#agenda tbody tr");
  }

  /** @param {string} time such as "19:00" */
  startAt(time) {
    if (this.#start.value !== time) this.#start.value = time;
    remember("starts", time);
    if (this.#scriptId()) remember(`starts:${this.#scriptId()}`, time);
    this.draw(this.#parts);
  }

  /** @param {AgendaPart[]} parts */
  draw(parts) {
    this.#parts = parts;
    const begins = minutesIn(parts);
    const rows = parts.map((part, place) => {
      const minutes = begins[place + 1] - begins[place];
      const details = [part.holds, part.note].map((text, isNote) =>
        text ? make("p", { className: isNote ? "notes" : "holds", dir: "auto" }, text) : "",
      );
      return make(
        "tr",
        {},
        make("td", {}, this.#clock(begins[place])),
        make("th", { scope: "row" }, make("p", { dir: "auto" }, part.name || "Opening"), ...details),
        make("td", {}, minutes ? hoursAndMinutes(minutes) : part.planned ? "<1 min" : "–"),
        make("td", {}, this.#tools(part, place)),
      );
    });
    find("#agenda tbody").replaceChildren(...rows);
    setText(find("#agenda-ends"), this.#clock(begins[parts.length]));
    setText(find("#agenda-total"), hoursAndMinutes(begins[parts.length]));
  }

  /** @param {number} minutesIn from the start */
  #clock(minutesIn) {
    const [hours, minutes] = (this.#start.value || this.#start.defaultValue).split(":").map(Number);
    return timeOfDay(Date.UTC(2000, 0, 1, hours, minutes + minutesIn), "UTC");
  }
}

/**
 * The minute at which each part begins, and then the end. Rounding these, and not the lengths, keeps every sum true.
 * @param {AgendaPart[]} parts
 */
function minutesIn(parts) {
  const moments = [0];
  for (const { planned } of parts) moments.push(moments[moments.length - 1] + planned);
  return moments.map((moment) => Math.round(moment / 60_000));
}

// A script's parts, with their lengths and clock times. Its markup is templates/facilitator/library/agenda.html.

import { find, findAll, make, setText } from "../../shared/dom.js";
import { timeOfDay } from "../../shared/schedule.js";
import { recall } from "../../shared/storage.js";
import { hoursAndMinutes, pgettext } from "../wording.js";

const TYPING_PAUSE_MS = 400;
export const USUAL_START = "19:00";

export class Agenda {
  #start = find("#agenda-start", HTMLInputElement);
  #tools;
  /** @type {AgendaPart[]} */
  #parts = [];

  /**
   * @param {(time: string) => void} saveStart
   * @param {(part: AgendaPart, place: number) => Node | string} [tools] for each row
   */
  constructor(saveStart, tools = () => "") {
    this.#tools = tools;
    let timer = 0;
    this.#start.addEventListener("input", () => {
      this.draw(this.#parts);
      clearTimeout(timer);
      timer = setTimeout(() => this.#start.value && saveStart(this.#start.value), TYPING_PAUSE_MS);
    });
  }

  get rows() {
    return findAll("#agenda tbody tr");
  }

  /**
   * @param {string} time such as "19:00", or empty if the script has none
   * @param {string | null} [scriptId] a built-in script's start is kept in this browser, as every start once was
   */
  showStart(time, scriptId) {
    if (document.activeElement !== this.#start)
      this.#start.value = time || (recall(`starts:${scriptId}`) ?? USUAL_START);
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
        make(
          "th",
          { scope: "row" },
          make("p", { dir: "auto" }, part.name || pgettext("part of a class", "Opening")),
          ...details,
        ),
        make("td", {}, minutes ? hoursAndMinutes(minutes) : part.planned ? `<${hoursAndMinutes(1)}` : "–"),
        make("td", {}, this.#tools(part, place)),
      );
    });
    find("#agenda tbody").replaceChildren(...rows);
    setText(find("#agenda-ends"), this.#clock(begins[parts.length]));
    setText(find("#agenda-total"), hoursAndMinutes(begins[parts.length]));
  }

  /** @param {number} minutesIn from the start */
  #clock(minutesIn) {
    return clockAfter(this.#start.value || USUAL_START, minutesIn);
  }
}

/**
 * The minute at which each part begins, and then the end. Rounding these, and not the lengths, keeps every sum true.
 * @param {AgendaPart[]} parts
 */
export function minutesIn(parts) {
  const moments = [0];
  for (const { planned } of parts) moments.push(moments[moments.length - 1] + planned);
  return moments.map((moment) => Math.round(moment / 60_000));
}

/**
 * @param {string} start such as "19:00"
 * @param {number} later in minutes
 */
export function clockAfter(start, later) {
  const [hours, minutes] = start.split(":").map(Number);
  return timeOfDay(Date.UTC(2000, 0, 1, hours, minutes + later), "UTC");
}

// Tells a phone or a wall when its course has moved on to another room.

import { parsePage } from "../../shared/dom.js";
import { follow } from "../../shared/follow.js";

const ASK_EVERY_MS = 3000;

export class CourseNews {
  /** @type {News} */
  latest;

  /**
   * @param {import("../../shared/live-room.js").LiveRoom} room
   * @param {string | undefined} course its code, as the page was served
   */
  constructor({ socket }, course) {
    this.latest = { course: course || null, moved_on: false, take_home: "" };
    socket.on("news", (/** @type {News} */ news) => {
      this.latest = news;
    });
    socket.on("connect_error", (/** @type {{data?: Refusal}} */ { data }) => {
      if (!this.latest.course) return;
      if (data?.error === "room_ended") this.latest.moved_on = true; // This screen was never in it.
      if (data?.error === "wrong_code") this.#followTheCourse();
    });
  }

  /** A room that has been deleted has no socket to bring news. */
  #followTheCourse() {
    /** @param {string} html */
    const read = (html) => {
      this.latest.moved_on = Number(parsePage(html).getElementById("course")?.dataset.openSince) > 0;
    };
    follow(`/r/${this.latest.course}/course`, read, { everyMs: ASK_EVERY_MS });
  }
}

let isLeaving = false;

/**
 * Screens are drawn many times a second, and asking again would start the loading afresh each time.
 * @param {string} address
 */
export function leaveFor(address) {
  if (!isLeaving) location.replace(address);
  isLeaving = true;
}

// The weeks on a course's page: this one first and open, with its recordings, homework and attachments.

import { copyOf, find, make, setText, showWhen } from "../../shared/dom.js";
import { MEGABYTE } from "../../shared/generated/bounds.js";
import { locale } from "../../shared/locale.js";
import { minutesAndSeconds } from "../../shared/schedule.js";
import { Notebook } from "../answering/notebook.js";
import { dayInWords, thisWeek } from "./dates.js";
import { OwnHandout } from "./own-handout.js";
import { isPlaying, resumeWhereItStopped } from "./players.js";
import { checkDownloads, fetchText } from "./saving.js";

export class Weeks {
  #list = find("#weeks");
  /** @type {Map<string, HTMLElement>} by what each was drawn from, so that an unchanged one keeps its state */
  #drawn = new Map();
  #first = "";
  /** @type {CoursePage | undefined} */
  #course;

  constructor() {
    checkDownloads(say);
    document.addEventListener("pause", () => this.#course && this.draw(this.#course), { capture: true });
    addEventListener("click", (event) => {
      const pressed = event.target instanceof Element && event.target.closest("a.handout, [data-keeps]");
      if (!(pressed instanceof HTMLElement && this.#course?.served)) return;
      event.preventDefault();
      const week = /** @type {HTMLElement} */ (pressed.closest(".week"));
      const notebook = Notebook.byRoom().get(week.dataset.week ?? "");
      fetchText(find("a.handout", HTMLAnchorElement, week).href).then(
        (handout) => say(pressed, new OwnHandout(handout, notebook).keep(pressed.dataset.keeps)),
        () => say(pressed, "failed"),
      );
    });
  }

  /** @param {CoursePage} course */
  draw(course) {
    this.#course = course;
    drawOwnWords(course.served?.rooms ?? []);
    if (isPlaying(this.#list)) return; // A change waits, so that no recording is cut off.
    const current = thisWeek(course.weeks);
    const place = current ? course.weeks.indexOf(current) : 0;
    const inOrder = [...course.weeks.slice(place), ...course.weeks.slice(0, place).reverse()];
    const before = this.#drawn;
    const unfolded = [...before.values()].filter((one) => one.hasAttribute("open")).map((one) => one.dataset.week);
    this.#drawn = new Map(
      inOrder.map((week) => [JSON.stringify(week), before.get(JSON.stringify(week)) ?? drawn(week)]),
    );
    for (const [from, section] of before) if (!this.#drawn.has(from)) section.remove();
    for (const [at, section] of [...this.#drawn.values()].entries()) {
      if (this.#list.children[at] !== section) this.#list.insertBefore(section, this.#list.children[at] ?? null);
      const isOpen = this.#first === current?.id ? unfolded.includes(section.dataset.week) : !at;
      section.toggleAttribute("open", isOpen);
      drawLabel(section, inOrder[at], course.weeks.indexOf(inOrder[at]) > place);
    }
    this.#first = current?.id ?? "";
    find("#nothing-yet").hidden = Boolean(current);
  }
}

/**
 * @param {HTMLElement} section
 * @param {Week} week
 * @param {boolean} isComing
 */
function drawLabel(section, { begins }, isComing) {
  const label = find(".label", HTMLElement, section);
  setText(label, [isComing && label.dataset.coming, begins && dayInWords(begins)].filter(Boolean).join(" · "));
}

/** @param {Week} week */
function drawn(week) {
  const section = copyOf("#week");
  const part = (/** @type {string} */ selector) => find(selector, HTMLElement, section);
  section.dataset.week = week.id;
  setText(part("h2"), week.title);
  part(".recordings").append(...week.practices.flatMap((practice) => recording(practice, week.title) ?? []));
  part(".homework").innerHTML = week.homework; // The server has escaped whatever was typed.
  part(".attachments").append(...week.attachments.map(attachment));
  part(".handout").setAttribute("href", week.handout);
  const until = part(".until");
  setText(until, week.expires_at ? (until.dataset.words ?? "").replace("{day}", dayInWords(week.expires_at)) : "");
  return section;
}

/**
 * @param {HomePractice} practice
 * @param {string} weekTitle
 */
function recording({ title, credit, sound }, weekTitle) {
  if (!sound) return null;
  const block = copyOf("#recording");
  const [player, about] = [find("audio", HTMLAudioElement, block), find(".about", HTMLElement, block)];
  const voice = sound.is_computer_voice && about.dataset.voice;
  Object.assign(find("h3", HTMLElement, block), { textContent: title, hidden: title === weekTitle });
  player.src = sound.address;
  player.setAttribute("aria-label", title);
  player.dataset.credit = voice || credit;
  resumeWhereItStopped(player);
  Object.assign(find("a", HTMLElement, block), { href: sound.address, download: named(title, sound.address) });
  const length = sound.length && minutesAndSeconds(Math.round(sound.length / 1000) * 1000);
  setText(about, [length, megabytes(sound.size), voice].filter(Boolean).join(" · "));
  return block;
}

/** @param {Attached} attached */
function attachment({ name, address, size, is_picture }) {
  const link = make("a", { href: address, download: named(name, address), dir: "auto" }, name);
  const about = make("span", { className: "small soft" }, ` · ${is_picture ? "" : "PDF, "}${megabytes(size)}`);
  const picture = is_picture ? make("img", { loading: "lazy", src: address, alt: "" }) : "";
  return make("p", {}, picture, link, about);
}

/** @type {(name: string, address: string) => string} */
const named = (name, address) => name + address.slice(address.lastIndexOf("."));

/** @param {number} bytes */
function megabytes(bytes) {
  return `${Math.max(bytes / MEGABYTE, 0.1).toLocaleString(locale(), { maximumFractionDigits: 1 })}\u00a0MB`;
}

/** @param {string[]} rooms the course's, shared or not */
function drawOwnWords(rooms) {
  const notebooks = Notebook.byRoom();
  const written = rooms.flatMap((room) => notebooks.get(room) ?? []).filter((notebook) => notebook.written.length);
  const list = find("#own-words div");
  find("#own-words").hidden = !written.length;
  if (list.childElementCount === written.length) return;
  const link = (/** @type {Notebook} */ { code, welcome }) =>
    make("p", {}, make("a", { href: `/r/${code}?kept`, dir: "auto" }, welcome?.title ?? code));
  list.replaceChildren(...written.reverse().map(link));
}

/**
 * @param {Element} pressed
 * @param {string | false} outcome
 */
function say(pressed, outcome) {
  showWhen(pressed.closest(".week") ?? pressed, outcome);
}

// The table in which a teacher corrects a class, beside her own text. Each change rewrites the script from it.

import { find, findAll, make, setText } from "../../../../shared/dom.js";
import { SILENCE_SECONDS } from "../../../../shared/generated/bounds.js";
import { _, pgettext } from "../../../wording.js";
import { clockAfter, minutesIn, USUAL_START } from "../../agenda.js";
import { checked, hasLength, merged, newPart, split } from "./changes.js";
import { notesOf, quiet } from "./notes.js";

/** @typedef {import("./changes.js").Part} Part */
/** @typedef {Required<Plan> & {parts: Part[]}} WholePlan */

const TYPING_PAUSE_MS = 400;
const KINDS = {
  activity: pgettext("kind of step", "Activity"),
  recess: pgettext("kind of step", "Break"),
  silence: _("Silence"),
  steps: _("Only what is shown"),
};
const CONTROLS = "input, select, textarea, button, summary";

export class PlanTable {
  #table = find("#plan table");
  #title = find("#plan-title", HTMLInputElement);
  #start = find("#plan-start", HTMLInputElement);
  #write;
  /** @type {WholePlan | null} */
  #plan = null;
  /** @type {number | null} the minutes that her own text gives for the whole class */
  #stated = null;
  /** @type {string[]} */
  #titles = [];
  /** @type {PreviewReply | undefined} */
  #reading;
  /** @type {WeakSet<PlanLine[]>} */
  #unfolded = new WeakSet();
  #inHand = 0;
  #timer = 0;
  #written = "";

  /** @param {(plan: Plan) => Promise<boolean>} write makes the script from it, and gives whether that worked */
  constructor(write) {
    this.#write = write;
    for (const [field, name] of /** @type {const} */ ([
      [this.#title, "title"],
      [this.#start, "starts"],
    ])) {
      field.addEventListener("input", () => {
        if (this.#plan) this.#plan[name] = field.value;
        this.#typed();
      });
    }
    find("#add-part").addEventListener("click", () =>
      this.#replace(this.#parts.length, 0, newPart({ name: pgettext("part of a class", "Another part") })),
    );
  }

  get isOpen() {
    return this.#plan !== null;
  }

  /** @returns {Part[]} */
  get #parts() {
    return this.#plan?.parts ?? [];
  }

  /**
   * @param {WholePlan} plan
   * @param {import("./original.js").Original} original
   */
  open(plan, { text, minutes }) {
    this.#stated = minutes;
    showOwnText(text);
    this.#written = "";
    this.#show(plan);
    return this.settle();
  }

  /** @param {WholePlan} plan as it was before Undo or Redo, and for which the script is already written */
  goBackTo(plan) {
    this.#written = JSON.stringify(plan);
    this.#show(structuredClone(plan));
  }

  close() {
    clearTimeout(this.#timer);
    this.#plan = null;
    find("main").classList.remove("planning");
  }

  /** Writes any change that is still waiting, and gives whether the script now is what the table shows. */
  async settle() {
    clearTimeout(this.#timer);
    const now = JSON.stringify(this.#plan);
    if (!this.#plan || now === this.#written) return true;
    const isWritten = await this.#write(JSON.parse(now));
    if (isWritten) this.#written = now;
    this.#drawTimes();
    return isWritten;
  }

  /** @param {PreviewReply} reading of the script, which knows how long practices and shown words take */
  follow(reading) {
    const hasNewTitles = reading.titles.join("\n") !== this.#titles.join("\n");
    [this.#reading, this.#titles] = [reading, reading.titles];
    if (hasNewTitles && this.#plan) this.#draw();
  }

  /**
   * @param {AddedPicture[]} pictures
   * @param {Element | null} target what they were dropped on. Otherwise they go to the part in hand
   */
  addPictures(pictures, target) {
    const place = Number(target?.closest("tbody")?.dataset.part ?? this.#inHand);
    const { lines } = this.#parts[place] ?? this.#parts[0] ?? { lines: this.#plan?.opening ?? [] };
    const everyLine = [...(this.#plan?.opening ?? []), ...this.#parts.flatMap((part) => part.lines)];
    for (const { id, name = "", caption = "" } of pictures) {
      const missing = everyLine.find(({ needs }) => needs && needs.toLowerCase() === name.toLowerCase());
      const words = missing?.cue?.match(/!\[(.*?)\]/)?.[1] ?? caption.replace(/[[\]\\]/g, "");
      const label = pgettext("kind of step", "Picture");
      const text = words ? _("%(label)s: %(words)s", { label, words }) : label;
      const line = { text, shown: true, needs: "", cue: `![${words}](picture:${id})` };
      if (missing) Object.assign(missing, line);
      else lines.push(line);
    }
    this.#unfolded.add(lines);
    return this.#changed();
  }

  /** @param {WholePlan} plan */
  #show(plan) {
    this.#plan = plan;
    [this.#title.value, this.#start.value] = [plan.title, plan.starts];
    find("main").classList.add("planning");
    this.#draw();
  }

  #typed() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.settle(), TYPING_PAUSE_MS);
  }

  #changed() {
    this.#draw();
    return this.settle();
  }

  /**
   * @param {number} place
   * @param {number} count
   * @param {...Part} parts
   */
  #replace(place, count, ...parts) {
    this.#parts.splice(place, count, ...parts);
    this.#changed();
  }

  /** @param {number} [moved] how far the part with the focus has gone */
  #draw(moved = 0) {
    const body = document.activeElement?.closest("#plan tbody");
    const focused = body ? findAll(CONTROLS, body).indexOf(/** @type {HTMLElement} */ (document.activeElement)) : -1;
    const place = findAll("tbody", this.#table).indexOf(/** @type {HTMLElement} */ (body)) + moved;
    const opening = this.#plan?.opening ?? [];
    const fills = /** @type {(() => void)[]} */ ([]);
    /** @type {(lines: PlanLine[], splitAt?: (line: number) => void) => HTMLElement} */
    const notes = (lines, splitAt) => {
      const { fold, fill } = notesOf(lines, { typed: () => this.#typed(), changed: () => this.#changed(), splitAt });
      fold.open = this.#unfolded.has(lines);
      fold.addEventListener("toggle", () => this.#unfolded[fold.open ? "add" : "delete"](lines));
      if (fold.open) fills.push(fill);
      return make("tr", {}, make("td", { colSpan: 3 }, fold));
    };
    const before = make("tr", {}, make("th", { colSpan: 3, className: "soft" }, _("Before the first part")));
    this.#table.replaceChildren(
      find("thead", HTMLElement, this.#table),
      opening.length ? make("tbody", {}, before, notes(opening)) : "",
      ...this.#parts.map((part, at) =>
        this.#body(
          part,
          at,
          notes(part.lines, (cut) => this.#replace(at, 1, ...split(part, cut))),
        ),
      ),
    );
    for (const fill of fills) fill();
    const now = findAll("tbody", this.#table)[place];
    if (now && focused >= 0)
      (findAll(CONTROLS, now)[focused] ?? findAll(CONTROLS, now)[0]).focus({ preventScroll: !moved });
    this.#drawTimes();
  }

  /**
   * @param {Part} part
   * @param {number} place
   * @param {HTMLElement} notes
   */
  #body(part, place, notes) {
    const name = make("input", {
      value: part.name,
      dir: "auto",
      ariaLabel: pgettext("part of a class", "Name"),
      className: "name",
    });
    name.addEventListener("input", () => {
      if (part.kind !== "practice" && part.words === part.name) part.words = name.value;
      part.name = name.value;
      this.#typed();
    });
    const minutes = make("input", {
      type: "number",
      min: 0.5,
      max: SILENCE_SECONDS / 60,
      step: "any",
      placeholder: "?",
    });
    Object.assign(minutes, {
      value: part.minutes ?? "",
      ariaLabel: _("Minutes"),
      disabled: !hasLength(part),
    });
    minutes.addEventListener("input", () => {
      part.minutes = minutes.valueAsNumber > 0 ? Math.min(minutes.valueAsNumber, SILENCE_SECONDS / 60) : null;
      if (minutes.validity.rangeOverflow) minutes.value = minutes.max;
      this.#typed();
    });
    const cells = [make("td", { className: "starts" }), make("th", { scope: "row" }, name), make("td", {}, minutes)];
    const tools = make("tr", {}, make("td", { colSpan: 3 }, this.#tools(part, place)));
    const body = make("tbody", {}, make("tr", {}, ...cells), tools, notes);
    body.dataset.part = String(place);
    body.addEventListener("focusin", () => {
      this.#inHand = place;
      pointAtOwnText(part.at);
    });
    return body;
  }

  /**
   * @param {Part} part
   * @param {number} place
   */
  #tools(part, place) {
    const parts = this.#parts;
    const move = (/** @type {number} */ by) => {
      parts.splice(place + by, 0, ...parts.splice(place, 1));
      this.#draw(by);
      this.settle();
    };
    const isLast = place === parts.length - 1;
    return make(
      "div",
      { className: "row tools", role: "group", ariaLabel: part.name || pgettext("part of a class", "A part") },
      this.#kindMenu(part),
      quiet("↑", () => move(-1), { ariaLabel: _("Move up"), disabled: !place }),
      quiet("↓", () => move(1), { ariaLabel: _("Move down"), disabled: isLast }),
      quiet(_("Merge with next"), () => this.#replace(place, 2, merged(part, parts[place + 1])), { disabled: isLast }),
      quiet(pgettext("part of a class", "Split"), () => this.#replace(place, 1, ...split(part, part.lines.length))),
      quiet(_("Remove"), () => this.#replace(place, 1), { disabled: parts.length < 2 }),
    );
  }

  /** @param {Part} part */
  #kindMenu(part) {
    const option = (/** @type {string} */ value, /** @type {string} */ words) => make("option", { value }, words);
    const titles = [...new Set([...(part.kind === "practice" ? [part.words] : []), ...this.#titles])];
    const practices = make(
      "optgroup",
      { label: _("Lead a practice") },
      ...titles.map((title) => option(`=${title}`, title)),
    );
    const menu = make(
      "select",
      { ariaLabel: pgettext("part of a class", "What it is") },
      ...Object.entries(KINDS).map(([kind, words]) => option(kind, words)),
      practices,
    );
    menu.value = part.kind === "practice" ? `=${part.words}` : part.kind;
    menu.addEventListener("change", () => {
      const isAPractice = menu.value.startsWith("=");
      Object.assign(
        part,
        isAPractice ? { kind: "practice", words: menu.value.slice(1) } : { kind: menu.value, words: "" },
      );
      this.#changed();
    });
    return menu;
  }

  #drawTimes() {
    const [plan, agenda] = [this.#plan, this.#reading?.agenda ?? []];
    if (!plan || JSON.stringify(plan) !== this.#written) return;
    const [begins, skipped] = [minutesIn(agenda), Math.max(0, agenda.length - plan.parts.length)];
    const clock = (/** @type {number} */ minutes) => clockAfter(plan.starts || USUAL_START, minutes);
    for (const [place, body] of findAll("tbody[data-part]", this.#table).entries()) {
      const [from = 0, to = from] = begins.slice(place + skipped);
      setText(
        find(".starts", HTMLElement, body),
        plan.starts ? clock(from) : `+${_("%(minutes)s min", { minutes: from })}`,
      );
      const minutes = find("[type=number]", HTMLInputElement, body);
      if (minutes.disabled) minutes.value = String(to - from);
    }
    const { text, agrees } = checked(plan, this.#stated, begins[agenda.length], clock);
    setText(find("#plan-check"), text);
    find("#plan-check").className = agrees ? "soft" : "gentle";
  }
}

/** @param {string} text */
function showOwnText(text) {
  let at = 0;
  const paragraphs = (text.match(/.*\n?/g) ?? []).map((line) => {
    const span = make("span", {}, line.replace(/\(picture:\w+\)/g, ""));
    span.dataset.at = String(at);
    at += [...line].length;
    return span;
  });
  find("#own-text").replaceChildren(...paragraphs);
}

/** @param {number} offset */
function pointAtOwnText(offset) {
  const pane = find("#own-text");
  const line = findAll("span", pane)
    .filter(({ dataset }) => Number(dataset.at) <= offset)
    .pop();
  if (!line || line.className) return;
  pane.querySelector(".in-hand")?.removeAttribute("class");
  line.className = "in-hand";
  pane.scrollTop = line.offsetTop - pane.clientHeight / 4;
}

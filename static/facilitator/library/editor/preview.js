// The list of steps beside the text, and the one set of tools that moves among them.

import { find, findAll, make } from "../../../shared/dom.js";
import { choicesOf } from "../../../shared/steps.js";
import { _, duration, hoursAndMinutes, pgettext } from "../../wording.js";
import { withTitle } from "../titled.js";
import { lengthField, lockFor, menuFor, pictureFields } from "./piece-fields.js";
import { editScale } from "./scale-form.js";

/** @typedef {Omit<Edit, "text">} Change */

/** @type {Record<string, string>} */
const CUES = {
  starts: _("Starts at"),
  credit: pgettext("who wrote it", "Credit"),
  about: _("In the library"),
  practice: pgettext("kind of step", "Practice"),
  pace: _("Pace from here"),
};

export class Preview {
  #list = find("#pieces");
  #tools = find("#piece-tools");
  #edit;
  /** @type {WeakMap<Change, {input: HTMLInputElement, value: string}>} */
  #typed = new WeakMap();
  /** @type {string[]} */
  #titles = [];
  #leftOutShown = -1;
  /** @type {Piece[]} */
  pieces = [];

  /** @param {(change: Change, pieceNow: () => number | undefined) => Promise<boolean>} edit */
  constructor(edit) {
    this.#edit = edit;
    for (const event of ["mousemove", "focusin", "click"]) {
      this.#list.addEventListener(event, ({ target }) => {
        const row = /** @type {Element} */ (target).closest("#pieces > li");
        if (row instanceof HTMLElement) this.#offerTools(row);
      });
    }
    // The first half of a double click may have had its effect already, and no button here is meant to repeat.
    this.#list.addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), { capture: true });
    for (const button of findAll("[data-do]", this.#tools)) {
      const [verb, kind] = [/** @type {Change["do"]} */ (button.dataset.do), button.dataset.kind];
      button.addEventListener("click", () => this.#change({ do: verb, kind }, Number(this.#tools.dataset.piece)));
    }
    const more = find("#more-tools", HTMLElement, this.#tools);
    more.addEventListener("click", () => this.#showMoreTools(more.getAttribute("aria-expanded") !== "true"));
  }

  /**
   * @param {Piece[]} pieces
   * @param {string[]} [titles] of the practices that could be included
   */
  draw(pieces, titles = []) {
    this.#titles = titles;
    const focused = /** @type {HTMLElement | null | undefined} */ (document.activeElement?.closest("#pieces > li"));
    this.pieces = pieces;
    const rows = make("ol", {}, ...pieces.map((piece, index) => this.#row(piece, index)));
    const field = /** @type {HTMLElement} */ (document.activeElement);
    const alike = field.tagName === "SELECT" ? "select" : "[type=number]";
    const successor = findAll(alike, rows)[findAll(alike, this.#list).indexOf(field)];
    if (successor) rebuildAround(field, successor, this.#list);
    else this.#list.replaceChildren(...rows.children);
    find("#empty").hidden = pieces.length > 0;
    this.#list.hidden = !pieces.length;
    if (focused && !successor) findAll("#pieces > li")[Number(focused.dataset.piece)]?.focus({ preventScroll: true });
  }

  /**
   * @param {Piece} piece of an earlier reading
   * @returns {number | undefined} where it is now, unless it has changed
   */
  placeOf(piece) {
    const place = this.pieces.findIndex((each) => JSON.stringify(each) === JSON.stringify(piece));
    return place < 0 ? undefined : place;
  }

  /** Moves to the next thing that was left out, since in a long script they are easily missed. */
  showNextLeftOut() {
    const rows = findAll(".left_out", this.#list);
    this.#leftOutShown = (this.#leftOutShown + 1) % rows.length;
    rows[this.#leftOutShown].focus();
  }

  /**
   * Puts a length field back to its true value, if the change to it failed.
   * @param {Change} change
   */
  showTrueLength(change) {
    const { input, value } = this.#typed.get(change) ?? {};
    if (input && input.value === value) input.value = input.dataset.true ?? "";
  }

  /**
   * Asks for a change to one piece. It is dropped if that piece has moved or changed by its turn.
   * @param {Change} change
   * @param {number} index
   */
  #change(change, index) {
    const pointedAt = JSON.stringify({ ...this.pieces[index], line: 0 });
    const isSame = (/** @type {Piece} */ piece) => JSON.stringify({ ...piece, line: 0 }) === pointedAt;
    return this.#edit(change, () => (isSame(this.pieces[index]) ? index : undefined));
  }

  /** @param {HTMLElement} row */
  #offerTools(row) {
    if (this.#tools.parentElement === row) return;
    const { kind } = this.pieces[Number(row.dataset.piece)];
    if (kind === "left_out") return;
    for (const button of findAll("[data-do=read_as]", this.#tools)) button.hidden = button.dataset.kind === kind;
    find("[data-do=remove]", HTMLElement, this.#tools).hidden = kind === "say";
    this.#tools.dataset.piece = row.dataset.piece;
    this.#tools.hidden = false;
    this.#showMoreTools(false);
    row.append(this.#tools);
  }

  /** @param {boolean} shown */
  #showMoreTools(shown) {
    find("#more-tools", HTMLElement, this.#tools).setAttribute("aria-expanded", String(shown));
    find("#class-tools", HTMLElement, this.#tools).hidden = !shown;
  }

  /**
   * @param {Piece} piece
   * @param {number} index
   */
  #row(piece, index) {
    const row = make("li", { className: piece.kind === "note" ? "" : piece.kind, tabIndex: 0 });
    row.dataset.piece = String(index);
    if (piece.kind === "left_out") {
      const onclick = () => this.#change({ do: "bring_back" }, index);
      const words = make("bdi", {}, piece.remarks[0].message);
      const offer = make(
        "button",
        piece.needs ? {} : { onclick },
        piece.needs ? pgettext("a picture", "Choose it") : _("Bring it back"),
      );
      if (piece.needs) offer.dataset.chooses = "picture";
      row.append(make("p", { className: "remark" }, words, " ", piece.has_no_text ? "" : offer));
      return row;
    }
    const menu = this.#menu(piece);
    const length = piece.included ? ` · ${hoursAndMinutes(Math.max(1, Math.round(piece.included / 60_000)))}` : "";
    if (CUES[piece.kind]) row.append(make("p", { className: "cue" }, CUES[piece.kind] + length, menu));
    if (!piece.steps.length && !menu) row.append(make("p", { className: piece.kind, dir: "auto" }, piece.text));
    for (const step of piece.steps) {
      if (step.note) row.append(make("p", { className: "note", dir: "auto" }, step.note));
      if (step.label) row.append(make("p", { className: "cue" }, step.label, this.#length(step), menu));
      if (step.kind === "picture") {
        row.append(...pictureFields(step, (choice) => this.#change({ do: "choose", choice }, index)));
        continue;
      }
      if (step.kind === "silence") {
        row.lastElementChild?.append(lockFor(step, (choice) => this.#change({ do: "choose", choice }, index)));
      }
      if (step.text) row.append(make("p", { dir: "auto" }, step.text));
      if (step.kind === "scale") {
        row.append(...this.#scaleParts(step, index));
        continue;
      }
      const choices = choicesOf(step).join(" · ");
      if (choices) row.append(make("p", { className: "soft", dir: "auto" }, choices));
    }
    if (piece.matches) {
      const onclick = () => this.#change({ do: "use_practice", choice: piece.matches }, index);
      const offer = make("button", { onclick }, _("Lead it here"));
      const words = withTitle(piece.matches, (title) => _("Your library has “%(title)s”.", { title }));
      row.append(make("p", { className: "remark" }, ...words, " ", offer));
    }
    for (const { at, line, message, seconds, strikes } of piece.remarks) {
      const accept = () => this.#change({ do: "accept", at }, index);
      const words = strikes
        ? _("Make it a bell")
        : seconds && _("Add %(length)s of silence", { length: duration(seconds) });
      const offer = words ? make("button", { onclick: accept }, words) : "";
      const remark = _("Line %(line)s: %(remark)s", { line: String(line), remark: message });
      row.append(make("p", { className: "remark" }, remark, " ", offer));
    }
    return row;
  }

  /**
   * @param {ScaleStep} step
   * @param {number} index
   */
  #scaleParts(step, index) {
    const statements = step.items.map(({ text, reversed }) =>
      make(
        "p",
        { className: "soft", dir: "auto" },
        reversed ? _("%(statement)s (reversed)", { statement: text }) : text,
      ),
    );
    const change = make("button", { onclick: () => this.openScale(index) }, _("Change this scale"));
    const repeat = make(
      "button",
      { onclick: () => this.#change({ do: "ask_again" }, index) },
      _("Ask it again at the end"),
    );
    return [...statements, make("p", { className: "remark" }, change, " ", repeat)];
  }

  /** @param {number} index */
  openScale(index) {
    const [step] = this.pieces[index].steps;
    if (step.kind !== "scale") return;
    editScale(step, async (scale) => {
      const isMade = await this.#change({ do: "set_scale", scale }, index);
      return isMade ? "" : (find("#message").textContent ?? "");
    });
  }

  /** @param {Piece} piece */
  #menu(piece) {
    return menuFor(piece, this.#titles, (choice, menu) => this.#changeByField({ do: "choose", choice }, menu));
  }

  /** @param {Step} step */
  #length(step) {
    return lengthField(step, (seconds, input) => {
      /** @type {Change} */
      const change = { do: "set_length", seconds };
      this.#typed.set(change, { input, value: input.value });
      this.#changeByField(change, input);
    });
  }

  /**
   * Asks for a change to a field's piece, found by the field's position, since setting a length can split a piece.
   * @param {Change} change
   * @param {HTMLElement} field
   */
  #changeByField(change, field) {
    const fields = () => findAll(field.tagName === "SELECT" ? "select" : "[type=number]", this.#list);
    const [place, count] = [fields().indexOf(field), fields().length];
    const pieceNow = () =>
      fields().length === count ? Number(fields()[place].closest("li")?.dataset.piece) : undefined;
    if (place >= 0) this.#edit(change, pieceNow);
  }
}

/**
 * Replaces all of a list but one field, which keeps its focus, its cursor and whatever is half typed in it.
 * @param {HTMLElement} kept
 * @param {HTMLElement} successor what stands in its place among the new rows
 * @param {HTMLElement} list
 */
function rebuildAround(kept, successor, list) {
  if (kept === list || !kept.parentElement || !successor.parentElement) return;
  const siblings = [...successor.parentElement.childNodes];
  const place = siblings.indexOf(successor);
  for (const sibling of [...kept.parentElement.childNodes]) if (sibling !== kept) sibling.remove();
  kept.before(...siblings.slice(0, place));
  kept.after(...siblings.slice(place + 1));
  Object.assign(kept.dataset, successor.dataset);
  rebuildAround(kept.parentElement, successor.parentElement, list);
}

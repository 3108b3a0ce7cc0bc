// The list of steps beside the text, and the one set of tools that moves among them.

import { find, findAll, make } from "../../shared/dom.js";
import { choicesOf, kindOf } from "../../shared/steps.js";
import { duration } from "../words.js";

/** @typedef {Omit<Edit, "text">} Change */

export class Preview {
  #list = find("#pieces");
  #tools = find("#piece-tools");
  #edit;
  /** @type {WeakMap<Change, HTMLInputElement>} */
  #fieldOf = new WeakMap();
  #leftOutShown = -1;
  /** @type {Piece[]} */
  pieces = [];

  /** @param {(change: Change, pieceNow: () => number | undefined) => void} edit */
  constructor(edit) {
    this.#edit = edit;
    for (const event of ["mousemove", "focusin", "click"]) {
      this.#list.addEventListener(event, ({ target }) => {
        const row = /** @type {Element} */ (target).closest("#pieces > li");
        if (row instanceof HTMLElement) this.#offerTools(row);
      });
    }
    for (const button of findAll("button", this.#tools)) {
      const [verb, kind] = [/** @type {Change["do"]} */ (button.dataset.do), button.dataset.kind];
      button.addEventListener("click", () => this.#change({ do: verb, kind }, Number(this.#tools.dataset.piece)));
    }
  }

  /** @param {Piece[]} pieces */
  draw(pieces) {
    const focused = /** @type {HTMLElement | null | undefined} */ (document.activeElement?.closest("#pieces > li"));
    this.pieces = pieces;
    const rows = make("ol", {}, ...pieces.map((piece, index) => this.#row(piece, index)));
    const field = /** @type {HTMLElement} */ (document.activeElement);
    const successor = findAll("input", rows)[findAll("input", this.#list).indexOf(field)];
    if (successor) rebuildAround(field, successor, this.#list);
    else this.#list.replaceChildren(...rows.children);
    find("#empty").hidden = pieces.length > 0;
    this.#list.hidden = !pieces.length;
    if (focused && !successor) findAll("#pieces > li")[Number(focused.dataset.piece)]?.focus({ preventScroll: true });
  }

  /** Moves to the next thing that was left out, since in a long script they are easily missed. */
  showNextLeftOut() {
    const rows = findAll(".left_out", this.#list);
    this.#leftOutShown = (this.#leftOutShown + 1) % rows.length;
    rows[this.#leftOutShown].focus();
  }

  /**
   * If a length could not be set, its field must not go on showing it.
   * @param {Change} change
   */
  showTrueLength(change) {
    const field = this.#fieldOf.get(change);
    if (field && field.valueAsNumber === change.seconds) field.value = field.dataset.seconds ?? "";
  }

  /**
   * A change is for the piece that was pointed at, so it lapses if that has since moved or changed.
   * @param {Change} change
   * @param {number} index
   */
  #change(change, index) {
    const pointedAt = JSON.stringify({ ...this.pieces[index], line: 0 });
    const isSame = (/** @type {Piece} */ piece) => JSON.stringify({ ...piece, line: 0 }) === pointedAt;
    this.#edit(change, () => (isSame(this.pieces[index]) ? index : undefined));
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
    row.append(this.#tools);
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
      row.append(make("p", { className: "remark" }, words, " ", make("button", { onclick }, "Bring it back")));
      return row;
    }
    if (piece.kind === "credit") row.append(make("p", { className: "cue" }, "Credit"));
    if (!piece.steps.length) row.append(make("p", { className: piece.kind, dir: "auto" }, piece.text));
    for (const step of piece.steps) {
      if (step.note) row.append(make("p", { className: "note", dir: "auto" }, step.note));
      if (step.label) row.append(make("p", { className: "cue" }, step.label, this.#length(step)));
      if (step.text) row.append(make("p", { dir: "auto" }, step.text));
      const choices = choicesOf(step).join(" · ");
      if (choices) row.append(make("p", { className: "soft", dir: "auto" }, choices));
    }
    for (const { at, line, message, seconds } of piece.remarks) {
      const accept = () => this.#change({ do: "accept", at }, index);
      const offer = seconds ? make("button", { onclick: accept }, `Add ${duration(seconds)} of silence`) : "";
      row.append(make("p", { className: "remark" }, `Line ${line}: ${message} `, offer));
    }
    return row;
  }

  /** @param {Step} step */
  #length(step) {
    const seconds = kindOf(step).editableSeconds?.(step);
    if (seconds === undefined) return "";
    const input = make("input", { type: "number", min: 1, step: "any", value: seconds ?? "" });
    input.dataset.seconds = input.value;
    input.addEventListener("change", () => {
      // Setting one length can split its piece in two, but the lengths stay in the same order.
      const fields = () => findAll("input", this.#list);
      const [place, count] = [fields().indexOf(input), fields().length];
      const pieceNow = () =>
        fields().length === count ? Number(fields()[place].closest("li")?.dataset.piece) : undefined;
      /** @type {Change} */
      const change = { do: "set_length", seconds: input.valueAsNumber };
      this.#fieldOf.set(change, input);
      if (place >= 0 && input.valueAsNumber > 0) this.#edit(change, pieceNow);
    });
    return make("label", {}, input, " seconds");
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

// The list of steps beside the text, and the one set of tools that moves among them.

import { find, findAll, make } from "../../shared/dom.js";
import { choicesOf, kindOf } from "../../shared/steps.js";
import { duration } from "../words.js";

/** @typedef {Omit<Edit, "text">} Change */

export class Preview {
  #list = find("#pieces");
  #tools = find("#piece-tools");
  #edit;
  /** @type {Piece[]} */
  pieces = [];

  /** @param {(edit: Change) => void} edit */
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
      button.addEventListener("click", () => edit({ do: verb, kind, piece: Number(this.#tools.dataset.piece) }));
    }
  }

  /** @param {Piece[]} pieces */
  draw(pieces) {
    const focused = /** @type {HTMLElement | null | undefined} */ (document.activeElement?.closest("#pieces > li"));
    this.pieces = pieces;
    this.#list.replaceChildren(...pieces.map((piece, index) => this.#row(piece, index)));
    find("#empty").hidden = pieces.length > 0;
    this.#list.hidden = !pieces.length;
    if (focused) findAll("#pieces > li")[Number(focused.dataset.piece)]?.focus({ preventScroll: true });
  }

  /** @param {HTMLElement} row */
  #offerTools(row) {
    if (this.#tools.parentElement === row) return;
    const { kind } = this.pieces[Number(row.dataset.piece)];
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
    if (!piece.steps.length) row.append(make("p", { className: piece.kind, dir: "auto" }, piece.text));
    for (const step of piece.steps) {
      if (step.note) row.append(make("p", { className: "note", dir: "auto" }, step.note));
      if (step.label) row.append(make("p", { className: "cue" }, step.label, this.#length(step, index)));
      if (step.text) row.append(make("p", { dir: "auto" }, step.text));
      const choices = choicesOf(step).join(" · ");
      if (choices) row.append(make("p", { className: "soft", dir: "auto" }, choices));
    }
    for (const { at, line, message, seconds } of piece.remarks) {
      const accept = () => this.#edit({ do: "accept", at });
      const offer = seconds ? make("button", { onclick: accept }, `Add ${duration(seconds)} of silence`) : "";
      row.append(make("p", { className: "remark" }, `Line ${line}: ${message} `, offer));
    }
    return row;
  }

  /**
   * @param {Step} step
   * @param {number} piece
   */
  #length(step, piece) {
    const seconds = kindOf(step).editableSeconds?.(step);
    if (seconds === undefined) return "";
    const input = make("input", { type: "number", min: 1, step: "any", value: seconds ?? "" });
    input.addEventListener("change", () => {
      if (input.valueAsNumber > 0) this.#edit({ do: "set_length", piece, seconds: input.valueAsNumber });
    });
    return make("label", {}, input, " seconds");
  }
}

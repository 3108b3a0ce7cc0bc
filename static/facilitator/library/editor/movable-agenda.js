// The editor's agenda, whose parts can be moved by their buttons or by dragging.

import { find, make, setText } from "../../../shared/dom.js";
import { _ } from "../../wording.js";
import { Agenda } from "../agenda.js";

export class MovableAgenda {
  #fold = find("#agenda-fold", HTMLDetailsElement);
  #agenda;
  #move;
  /** @type {AgendaPart[]} as shown, which may be ahead of the text */
  #parts = [];
  /** @type {AgendaPart[]} as last read from the text */
  #read = [];
  #movesOnTheirWay = 0;
  #wasClass = false;

  /**
   * @param {(time: string) => void} saveStart
   * @param {(part: number, to: number) => Promise<unknown>} move both count the parts that have a heading
   */
  constructor(saveStart, move) {
    this.#agenda = new Agenda(saveStart, (part, place) => this.#buttons(part, place));
    this.#move = move;
  }

  /**
   * @param {PreviewReply} preview
   * @param {string | null} scriptId
   */
  draw({ agenda, is_class: isClass, starts }, scriptId) {
    this.#agenda.showStart(starts, scriptId);
    this.#read = agenda;
    this.#fold.hidden = !agenda.length;
    if (isClass && !this.#wasClass) this.#fold.open = true;
    this.#wasClass = isClass;
    if (!this.#movesOnTheirWay) this.#show(agenda);
  }

  /** The index of the first part that can move. Steps before the first heading cannot. */
  get #first() {
    return this.#parts[0]?.name ? 0 : 1;
  }

  /**
   * @param {AgendaPart[]} parts
   * @param {string} [focused] a button's id
   */
  #show(parts, focused = document.activeElement?.id) {
    this.#parts = parts;
    this.#agenda.draw(parts);
    for (const [place, row] of this.#agenda.rows.entries()) if (place >= this.#first) this.#letDrag(row, place);
    if (focused?.startsWith("move-")) document.getElementById(focused)?.focus();
  }

  /**
   * @param {AgendaPart} part
   * @param {number} place
   */
  #buttons({ name }, place) {
    if (!name) return "";
    /** @type {(arrow: string, label: string, to: number) => HTMLElement} */
    const button = (arrow, label, to) => {
      const way = to < place ? "earlier" : "later";
      // Not disabled at either end, which would drop the keyboard's focus.
      const canMove = to >= this.#first && to < this.#parts.length;
      const onclick = () => canMove && this.#moveTo(place, to, `move-${way}-${to}`);
      const made = make("button", { id: `move-${way}-${place}`, onclick }, arrow);
      made.setAttribute("aria-label", label);
      made.setAttribute("aria-disabled", String(!canMove));
      return made;
    };
    return make(
      "span",
      {},
      button("↑", _("Move %(name)s earlier", { name }), place - 1),
      button("↓", _("Move %(name)s later", { name }), place + 1),
    );
  }

  /**
   * @param {HTMLElement} row
   * @param {number} place
   */
  #letDrag(row, place) {
    row.draggable = true;
    row.ondragstart = ({ dataTransfer }) => dataTransfer?.setData("application/x-part", String(place));
    row.ondragleave = () => row.classList.remove("drop-here");
    row.ondragover = (event) => {
      if (!event.dataTransfer?.types.includes("application/x-part")) return;
      event.preventDefault();
      row.classList.add("drop-here");
    };
    row.ondrop = ({ dataTransfer }) => {
      row.classList.remove("drop-here");
      const dragged = dataTransfer?.getData("application/x-part");
      if (dragged && Number(dragged) !== place) this.#moveTo(Number(dragged), place);
    };
  }

  /**
   * The row moves at once, so that a second press moves the same part again.
   * @param {number} from
   * @param {number} to
   * @param {string} [focused]
   */
  async #moveTo(from, to, focused) {
    const parts = [...this.#parts];
    parts.splice(to, 0, ...parts.splice(from, 1));
    this.#show(parts, focused);
    const now = { name: parts[to].name, place: to + 1, count: parts.length };
    setText(find("#agenda-news"), _("%(name)s is now part %(place)s of %(count)s.", now));
    this.#movesOnTheirWay++;
    await this.#move(from - this.#first, to - this.#first);
    if (!--this.#movesOnTheirWay) this.#show(this.#read);
  }
}

// Making words fit the room that they have. Styles scale whatever they like by the box's --fit.

const STEPS = [1, 0.92, 0.84, 0.76, 0.68, 0.6, 0.52, 0.45, 0.38, 0.32, 0.27, 0.22, 0.18];

export class Fit {
  #box;
  #fitted = "";
  #content = "";

  /** @param {HTMLElement} box whose height is limited. It scrolls if the smallest type is still too large */
  constructor(box) {
    this.#box = box;
  }

  get overflows() {
    return this.#box.scrollHeight > this.#box.clientHeight + 1;
  }

  /**
   * Cheap to call at every tick. New content starts at its top.
   * @param {string} content anything that changes when the words do
   * @param {HTMLElement[]} [extras] shown in order, as far as there is room left over
   */
  update(content, extras = []) {
    const box = this.#box;
    if (content === this.#content && this.#measures() === this.#fitted) return;
    for (const extra of extras) extra.hidden = true;
    box.classList.remove("scrolls");
    for (const scale of STEPS) {
      box.style.setProperty("--fit", String(scale));
      if (!this.overflows) break;
    }
    for (const extra of extras) {
      extra.hidden = false;
      extra.hidden = this.overflows;
      if (extra.hidden) break;
    }
    box.classList.toggle("scrolls", this.overflows);
    box.tabIndex = this.overflows ? 0 : -1;
    if (content !== this.#content) box.scrollTop = 0;
    [this.#content, this.#fitted] = [content, this.#measures()];
  }

  #measures() {
    const { clientWidth, clientHeight, scrollHeight } = this.#box;
    return [clientWidth, clientHeight, scrollHeight, innerHeight, document.documentElement.style.fontSize].join();
  }
}

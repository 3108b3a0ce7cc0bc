// Buttons change under the pointer, so the second half of a double click or tap would press another.

// Browsers count taps only up to about 300 ms apart, and an unsteady hand takes longer.
const SLOW_TAP_MS = 700;
const FINGER_PX = 24;

/** @param {{repeats: boolean}} options `repeats` lets one button be pressed quickly, again and again */
export function ignoreSecondPresses({ repeats }) {
  let byTouch = false;
  /** @type {{control: Element | null, dialog: Element | null, timeStamp: number, x: number, y: number}} */
  let first = { control: null, dialog: null, timeStamp: -Infinity, x: 0, y: 0 };

  /** @param {PointerEvent} event */
  function notePointer({ pointerType }) {
    byTouch = pointerType === "touch";
  }

  /** @param {MouseEvent} event */
  function onClick(event) {
    const { detail, target, timeStamp, x, y } = event;
    if (!detail || !(target instanceof Element)) return; // The keyboard's.
    const control = target.closest("a, button, summary, [role=button]");
    const choice = target.closest("label, [type=checkbox], [type=radio]");
    const isSlowTap = byTouch && timeStamp - first.timeStamp < SLOW_TAP_MS;
    const isSecond = detail > 1 || (isSlowTap && Math.hypot(x - first.x, y - first.y) < FINGER_PX);
    const dialog = target.closest("dialog");
    if (!isSecond) first = { control, dialog, timeStamp, x, y };
    const isOtherButton = control && !(repeats && control === first.control);
    // Choices stay where they are, unless the first press opened or closed a dialog.
    const isUncoveredChoice = choice && dialog !== first.dialog;
    if (!isSecond || !(isOtherButton || isUncoveredChoice)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  addEventListener("pointerdown", notePointer, { capture: true });
  addEventListener("click", onClick, { capture: true });
}

// A number field follows the browser's language, and an English one would take "1,5" for 15.

/** Has every field that takes fractions read a comma as the decimal mark. */
export function acceptDecimalCommas() {
  addEventListener("beforeinput", (event) => {
    const { target, data } = event;
    if (!(target instanceof Element && target.matches("[type=number][step=any]") && data?.includes(","))) return;
    event.preventDefault();
    // Deprecated, but a number field does not say where its cursor is.
    document.execCommand("insertText", false, data.replace(",", "."));
  });
}

// English for the facilitator's pages.

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} seconds */
export function duration(seconds) {
  const [minutes, rest] = [Math.floor(seconds / 60), Number((seconds % 60).toFixed(3))];
  return [minutes && `${minutes} min`, (rest || !minutes) && `${rest} s`].filter(Boolean).join(" ");
}

/**
 * What a step is, apart from its words.
 * @param {Step} step
 */
export function cue({ kind, seconds, max_seconds, strikes = 1, speakers }) {
  if (kind === "say") return "";
  if (kind === "pairs") return `${speakers === 3 ? "Threes" : "Pairs"} · ${duration(seconds ?? 0)} each`;
  const name = kind[0].toUpperCase() + kind.slice(1);
  if (strikes > 1) return `${name} × ${strikes}`;
  if (!seconds) return name;
  return `${name} · ${duration(seconds)}${max_seconds ? ` to ${duration(max_seconds)}` : ""}`;
}

// The statements in a pasted questionnaire, without its item numbers and its grid of ratings.

// The start of a pasted list item: a blank for the answer, and a bullet or a number.
const MARKER = /^(?:_{2,} *)?(?:[-*+–]\s|[•◦▪●○■□·\ue000-\uf8ff]|\(?\d{1,2}[.)]\s|\d{1,2}\t)?\s*/;
const RATINGS = /(?:^|\s)(?:(?:-?\d{1,2}\s+){2,}-?\d{1,2}|(?:[□☐○◯O_]+\s+){2,}[□☐○◯O_]+)$/;
const REVERSED_MARK = /\s*[([](?:r|rev\.?|reversed?|umgekehrt|invertiert|invertid[oa]|inversée?)[)\]]$/i;

/**
 * @param {string} pasted
 * @returns {{text: string, reversed: boolean}[]}
 */
export function statementsIn(pasted) {
  const lines = pasted.split("\n").flatMap((line) => line.trim() || []);
  return unwrapped(withoutBareNumbers(lines)).flatMap((line) => {
    const words = line.replace(RATINGS, "").replace(MARKER, "").replace(/\s+/g, " ").trim();
    return /\p{L}/u.test(words) ? { text: words.replace(REVERSED_MARK, ""), reversed: REVERSED_MARK.test(words) } : [];
  });
}

/**
 * "1 I noticed…" is an item's number only if "2" follows. Each then gets a full stop, which marks it as one.
 * @param {string[]} lines
 */
function withoutBareNumbers(lines) {
  let next = 1;
  const marked = lines.map((line) => {
    const isAnItem = new RegExp(`^${next} +[^\\d\\s]`).test(line);
    return isAnItem ? line.replace(/^\d+/, `${next++}.`) : line;
  });
  return next > 2 ? marked : lines;
}

/**
 * In a grid a statement runs on until its ratings, or until the next number. A row of the grid's headings is dropped.
 * @param {string[]} lines
 */
function unwrapped(lines) {
  const isNumbered = (/** @type {string} */ line) => /^(?:_{2,} *)?\(?\d{1,2}[.)\t]\s*[^\d\s]/.test(line);
  const isAGrid = lines.filter((line) => RATINGS.test(line)).length > 1;
  const hasNumbers = lines.filter(isNumbered).length > 1;
  if (!isAGrid && !hasNumbers) return lines;
  /** @type {string[]} */
  const rows = [];
  for (const line of isAGrid && hasNumbers ? lines.slice(lines.findIndex(isNumbered)) : lines) {
    const last = rows[rows.length - 1];
    const runsOn = /^\p{Ll}/u.test(line) || (isAGrid && (hasNumbers || !RATINGS.test(last ?? "")));
    if (last && runsOn && !isNumbered(line)) rows[rows.length - 1] = joined(last, line);
    else rows.push(line);
  }
  return rows;
}

/**
 * The ratings may stand beside a statement's first line, with the rest of it below.
 * @param {string} above
 * @param {string} line
 */
function joined(above, line) {
  return `${above.replace(RATINGS, "")} ${line}${RATINGS.test(line) ? "" : (above.match(RATINGS)?.[0] ?? "")}`;
}

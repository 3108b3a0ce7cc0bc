// The teacher's pages in her language. `make messages` collects the ids, and each page brings their translations.

/** @typedef {Record<string, string | number>} Values */

/** @type {Record<string, string | Record<string, string>>} */
const translations = JSON.parse(globalThis.document?.getElementById("translations")?.textContent ?? "{}");
const language = globalThis.document?.documentElement.lang || "en";

/**
 * @param {string} id the English, with a blank such as %(title)s for each value
 * @param {Values} [values]
 */
export function _(id, values) {
  return filled(String(translations[id] ?? id), values);
}

/**
 * @param {string} singular
 * @param {string} plural
 * @param {number} count which fills the blank %(num)s
 * @param {Values} [values]
 */
export function ngettext(singular, plural, count, values) {
  const forms = translations[singular];
  const english = count === 1 ? singular : plural;
  const pattern =
    typeof forms === "object" ? (forms[new Intl.PluralRules(language).select(count)] ?? forms.other) : english;
  return filled(pattern, { num: count, ...values });
}

/**
 * For English that has two meanings, as "Back" has.
 * @param {string} context
 * @param {string} id
 * @param {Values} [values]
 */
export function pgettext(context, id, values) {
  return filled(String(translations[`${context}|${id}`] ?? id), values);
}

/**
 * @param {string} pattern
 * @param {Values} [values]
 */
function filled(pattern, values = {}) {
  return pattern.replace(/%\((\w+)\)s/g, (_blank, name) => values[name].toLocaleString(language));
}

/** @param {string[]} items */
export function listed(items) {
  return new Intl.ListFormat(language === "en" ? "en-GB" : language).format(items);
}

/** @param {number} length in seconds */
export function duration(length) {
  const [minutes, seconds] = [Math.floor(length / 60), Number((length % 60).toFixed(3))];
  if (!minutes) return _("%(seconds)s s", { seconds });
  return seconds ? _("%(minutes)s min %(seconds)s s", { minutes, seconds }) : _("%(minutes)s min", { minutes });
}

/** @param {number} length in minutes */
export function hoursAndMinutes(length) {
  const [hours, minutes] = [Math.floor(length / 60), length % 60];
  if (hours < 2) return _("%(minutes)s min", { minutes: length });
  return minutes ? _("%(hours)s h %(minutes)s min", { hours, minutes }) : _("%(hours)s h", { hours });
}

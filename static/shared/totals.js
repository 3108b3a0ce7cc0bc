// A poll's totals as labelled bars.

import { make } from "./dom.js";

/**
 * @param {string[]} options
 * @param {number[]} totals
 * @param {number} [full] the total that fills a bar
 */
export function bars(options, totals, full = totals.reduce((sum, total) => sum + total, 0)) {
  const max = full || 1;
  const rows = options.map((option, index) =>
    make(
      "tr",
      {},
      make("th", { scope: "row", dir: "auto" }, option),
      make("td", {}, make("progress", { max, value: totals[index], ariaHidden: "true" })),
      make("td", {}, String(totals[index])),
    ),
  );
  return make("table", { className: "bars" }, ...rows);
}

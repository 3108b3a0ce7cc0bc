// The choice of language.

import { call } from "../api.js";
import { redrawAfter } from "../page.js";

// On the document, since the menu is replaced when another tab changes it.
document.addEventListener("change", ({ target: menu }) => {
  if (!(menu instanceof HTMLSelectElement && menu.id === "language")) return;
  redrawAfter(() => call("PUT", "/api/language", { language: menu.value }), menu.id);
});

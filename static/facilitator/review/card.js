// One reflection, with its star, its hiding and its theme.

import { make } from "../../shared/dom.js";
import { _ } from "../wording.js";

const NEW_THEME = "new";

/**
 * @param {ReviewCard} card
 * @param {Theme[]} themes
 * @param {{mark: (marks: Partial<ReviewCard>) => void, startTheme: () => void}} actions
 */
export function cardElement(card, themes, { mark, startTheme }) {
  const star = make(
    "button",
    { id: `star-${card.id}`, className: "quiet", onclick: () => mark({ starred: !card.starred }) },
    make("span", { ariaHidden: "true" }, card.starred ? "★ " : "☆ "),
    _("Star"),
  );
  star.setAttribute("aria-pressed", String(card.starred));
  const hide = make(
    "button",
    { id: `hide-${card.id}`, className: "quiet", onclick: () => mark({ hidden: !card.hidden }) },
    card.hidden ? _("Unhide") : _("Hide"),
  );

  const choices = [{ id: "", name: _("No theme") }, ...themes, { id: NEW_THEME, name: _("New theme…") }];
  const theme = make(
    "select",
    { id: `theme-${card.id}`, className: "quiet", ariaLabel: _("Theme") },
    ...choices.map(({ id, name }) => make("option", { value: id, selected: id === (card.theme ?? "") }, name)),
  );
  onChosen(theme, () => (theme.value === NEW_THEME ? startTheme() : mark({ theme: theme.value || null })));

  // Only the grip drags, so that the words can still be selected for blacking out.
  const grip = make(
    "span",
    { className: "grip", draggable: true, ariaHidden: "true", title: _("Drag to a theme") },
    "⠿",
  );
  const element = make(
    "article",
    { className: `card ${card.starred ? "starred" : ""} ${card.hidden ? "is-hidden" : ""}` },
    make("blockquote", { className: "reflection", dir: "auto" }, card.text),
    make("p", { className: "soft" }, card.share === "group" ? _("May be shown to the group") : _("For you only")),
    make("footer", {}, star, hide, theme, grip),
  );
  grip.addEventListener("dragstart", ({ dataTransfer }) => {
    dataTransfer?.setData("application/x-card", card.id);
    dataTransfer?.setDragImage(element, element.clientWidth, element.clientHeight);
  });
  return element;
}

/**
 * A closed menu changes at each arrow key or letter. That is only looking, until Enter or Tab.
 * @param {HTMLSelectElement} menu
 * @param {() => void} choose
 */
function onChosen(menu, choose) {
  const { value } = menu;
  let looking = false;
  menu.addEventListener("keydown", (event) => {
    const commits = ["Enter", "Tab"].includes(event.key);
    looking = !commits && event.key !== " " && !event.altKey; // Those two open the menu.
    if (event.key === "Escape") menu.value = value;
    if (!commits || menu.value === value) return;
    event.preventDefault();
    choose();
  });
  for (const event of ["keyup", "pointerdown"]) {
    menu.addEventListener(event, () => {
      looking = false;
    });
  }
  menu.addEventListener("change", () => looking || choose());
  menu.addEventListener("blur", () => {
    menu.value = value;
  });
}

"""A made-up language, and looking over a page in it for English that is left and for text that is cut off.

It is English in Greek letters with every vowel doubled, so it is a third longer, and any Latin letter stands out.
With SWEEP=de, or any other language, the same pages are looked over for cut-off text alone.
"""

import os
import re
import shutil
from pathlib import Path

from babel.messages.pofile import write_po
from playwright.sync_api import expect

from stillroom.language.speaking import speaking
from stillroom.language.translatable import _
from stillroom.script.built_in import practices
from tests.support.accessibility import REFITTED
from tests.support.browser import LAPTOP
from tests.support.server import ROOT
from tests.support.waiting import eventually
from tools.messages import messages_in_the_source, new_catalogue

MADE_UP = "el"  # So that dates and the names of languages come in Greek letters too.
LANGUAGE = os.environ.get("SWEEP", MADE_UP)
SMALL_PHONE = {"width": 360, "height": 640}

_LATIN, _GREEK = "abcdefghijklmnopqrstuvwxyz", "αβςδεφγηιξκλμνοπθρστυώωχψζ"
_LETTERS = str.maketrans(_LATIN + _LATIN.upper(), _GREEK + _GREEK.upper())
_NO_LANGUAGE = re.compile(
    r"Stillroom|stillroom\.db|CSV|JSON|Excel|Markdown|PDF|MP3|UTC|Wi-Fi"
    r"|\b[A-Z\d]{6}\b|\S*(?:://|\d\.\d+\.\d|stillroom\.test)\S*|\.\w{2,4}\b"  # Codes, addresses and files' endings.
    r"|\[[^\]]*\]|Credit:|--[\w-]+"  # Cues and options.
)

_TEXTS = """() => {
  const found = [document.title];
  const visit = (node) => {
    if (node.nodeType === Node.TEXT_NODE) found.push(node.data);
    if (!(node instanceof Element)) return;
    if (node.matches("script, style, code") || (node.lang && node.lang !== document.documentElement.lang)) return;
    found.push(...["alt", "aria-label", "label", "placeholder", "title"].map((name) => node.getAttribute(name) ?? ""));
    if (node.validity?.customError) found.push(node.validationMessage);
    if (!node.matches("textarea")) (node.content ?? node).childNodes?.forEach(visit);
  };
  visit(document.body);
  return found.map((text) => text.trim()).filter(Boolean);
}"""

# Her own words, where only their start is meant to show.
_SHORTENED = "#outline [data-step], #coming, #part-in-hand, .agenda :is(.holds, .notes), .plan-notes summary bdi"
_CUT_OFF = """(passedOver) => {
  const found = [];
  const pen = document.createElement("canvas").getContext("2d");
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true }) && element.offsetWidth !== 1;
  const within = document.querySelector("dialog[open]") ?? document.body;
  const walker = document.createTreeWalker(within, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const [node, range] = [walker.currentNode, new Range()];
    const holder = node.parentElement;
    if (!node.data.trim() || !isShown(holder) || holder.closest(passedOver)) continue;
    range.selectNode(node);
    const text = range.getBoundingClientRect();
    let [acrossIsFree, downIsFree] = [false, false];
    for (let box = holder; box && text.width; box = box.parentElement) {
      const { display, overflowX, overflowY, position } = getComputedStyle(box);
      if (["inline", "contents"].includes(display)) continue;
      const edges = box.getBoundingClientRect();
      acrossIsFree ||= ["auto", "scroll"].includes(overflowX) && box.matches(".scrolls");
      downIsFree ||= ["auto", "scroll"].includes(overflowY) || box === document.body;
      const mustHoldIt = overflowX !== "visible" || box.matches("html, button, .button, td, th");
      const spillsAcross = mustHoldIt && !acrossIsFree && (text.left < edges.left - 1 || text.right > edges.right + 1);
      const spillsDown = mustHoldIt && !downIsFree && (text.top < edges.top - 3 || text.bottom > edges.bottom + 3);
      if (spillsAcross || spillsDown) found.push(node.data.trim());
      if (spillsAcross || spillsDown || (position === "fixed" && text.right <= innerWidth)) break;
    }
  }
  for (const field of within.querySelectorAll("select, input[placeholder]:placeholder-shown")) {
    const text = field.selectedOptions ? (field.selectedOptions[0]?.text ?? "") : field.placeholder;
    const { font, paddingLeft, paddingRight } = getComputedStyle(field);
    pen.font = font;
    const arrow = field.selectedOptions ? 16 : 0;
    const room = field.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight) - arrow;
    if (isShown(field) && pen.measureText(text).width > room + 1) found.push(text);
  }
  if (document.documentElement.scrollWidth > innerWidth) found.push("The page scrolls sideways.");
  return found;
}"""

# The page hears of the closing a frame late, and until then its button ignores a press.
_MARK_UNTIL_CLOSED = """(dialog) => {
  dialog.dataset.swept = "";
  dialog.addEventListener("close", () => delete dialog.dataset.swept, { once: true });
  return dialog.id;
}"""
_DIALOG = re.compile(r'<dialog id="([^"]+)"|\btitle(?::| =) (?:_|ngettext)\(\s*"([^"]+)"(?:,\s*"([^"]+)")?')


def made_up(english):
    """Blanks, and what is in square brackets, stay as they are."""
    pieces = re.split(r"(%\(\w+\)s|\{\w+\}|\[.+?\])", english)
    pieces[::2] = [re.sub("([aeiou])", r"\1\1", piece).translate(_LETTERS) for piece in pieces[::2]]
    return "".join(pieces)


def in_greek_letters(text):
    """For what the teacher and her people write."""
    return re.sub(r"(\[.+?\])|[A-Za-z]+", lambda found: found[1] or found[0].translate(_LETTERS), text)


def said(english):
    """Return a message as the sweep's pages have it."""
    with speaking(LANGUAGE):
        return made_up(english) if LANGUAGE == MADE_UP else str(_(english))


def copy_with_one_more_file(folder):
    """A copy of Stillroom to which the made-up language is added, just as a real one would be."""
    for package in ("facilitator", "participant", "stillroom"):
        shutil.copytree(ROOT / package, folder / package)
    shutil.copy(ROOT / "app.py", folder)
    for shared in ("static", "templates", "tests"):
        (folder / shared).symlink_to(ROOT / shared)
    catalogue = new_catalogue(MADE_UP)
    catalogue.update(messages_in_the_source())
    for message in catalogue:
        message.string = tuple(map(made_up, message.id)) if message.pluralizable else made_up(message.id)
    with (folder / "stillroom" / "language" / "translations" / f"{MADE_UP}.po").open("wb") as file:
        write_po(file, catalogue)
    return folder


def english_on(page):
    samples = [text for entry in practices().values() for text in (entry.script.title, entry.script.about)]
    known = re.compile("|".join(map(re.escape, sorted(filter(None, samples), key=len, reverse=True))))
    return [
        text for text in page.evaluate(_TEXTS) if re.search("[A-Za-z]{2}", _NO_LANGUAGE.sub("", known.sub("", text)))
    ]


def cut_off_on(page):
    return page.evaluate(_CUT_OFF, f".unseen, textarea, select, svg, {_SHORTENED}")


def files_like(*patterns):
    """Scripts and templates, by their paths from the folder that they are in."""
    found = (path for top in ("static", "templates") for pattern in patterns for path in (ROOT / top).glob(pattern))
    return {
        path for path in found if path.suffix in (".js", ".html") and not path.is_relative_to(ROOT / "static/built")
    }


def dialogs_in(path):
    """A template's dialog goes by its id, and a script's by its title, in the singular and any plural."""
    return [[*filter(None, names)] for names in _DIALOG.findall(path.read_text(encoding="utf-8"))]


class Sweep:
    """Gathers faults as it goes, so that one run lists them all."""

    def __init__(self):
        self.faults, self._seen, self._opened = {}, set(), set()

    def look_over(self, page, sizes=(LAPTOP, SMALL_PHONE)):
        where = re.sub(r"^\w+://[^/]+|#.*", "", page.url)
        self._seen.update(page.evaluate(_TEXTS))
        for text in english_on(page) if LANGUAGE == MADE_UP else []:
            self.faults.setdefault(f"English: {text}", where)
        for size in sizes:
            page.set_viewport_size(size)
            eventually(lambda: page.evaluate(REFITTED))
            for text in cut_off_on(page):
                self.faults.setdefault(f"Cut off at {size['width']} px: {text}", where)
            if folder := os.environ.get("SCREENSHOTS"):
                page.screenshot(path=f"{folder}/sweep-{len([*Path(folder).iterdir()]):03}.png", full_page=True)
        page.set_viewport_size(sizes[0])

    def look_over_dialog(self, page, then=None):
        """Leave it by the button of that name, or else by Escape."""
        self._opened.add(page.locator("dialog[open]").evaluate(_MARK_UNTIL_CLOSED))
        self.look_over(page)
        if then:
            page.locator("dialog[open]").get_by_role("button", name=said(then), exact=True).click()
        else:
            page.keyboard.press("Escape")
        expect(page.locator("dialog[data-swept]")).to_have_count(0)

    def assert_clean(self, files=()):
        """Every dialog in these files must have been shown."""
        dialogs = [dialog for path in files for dialog in dialogs_in(path)] if LANGUAGE == MADE_UP else []
        unseen = [f"Not shown: {dialog}" for dialog in dialogs if not self._has_seen(dialog)]
        faults = [*map(" · ".join, self.faults.items()), *unseen]
        assert not faults, "\n".join(faults)

    def _has_seen(self, names):
        shown_as = [".+".join(map(re.escape, re.split(r"%\(\w+\)s", made_up(name)))) for name in names]
        return names[0] in self._opened or any(re.fullmatch("|".join(shown_as), text) for text in self._seen)

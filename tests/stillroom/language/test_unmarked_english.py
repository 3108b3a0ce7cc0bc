"""English in the source that no catalogue would get. The browser's sweep sees only the states that it reaches."""

import re
import symtable
from html.parser import HTMLParser

import pytest
from jinja2 import Environment, nodes

from tests.support.server import ROOT

TRANSLATING = {"_", "ngettext", "pgettext"}
SHOWN_ATTRIBUTES = {"alt", "aria-label", "aria-description", "label", "placeholder", "title"}
WORD = re.compile(r"[A-Za-z]{2,}")
# A capital and small letters, or words that end as a sentence does. Selectors and class names have neither.
PROSE = re.compile(r"(?<![\w#.-])[A-Z][a-z]+\b(?![-(])|^[A-Z][\w-]* [a-z]+\b|[a-z]{2,} [a-z]{2,}[.,:?…](?: |$)")
NAMES = re.compile(r"Stillroom|Tailscale|Funnel|CSV|JSON|Excel|Markdown")
BROWSERS_WORDS = {"Enter", "Escape", "Tab", "Page", "Files", "Range"}
QUOTED = r"""(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')"""
INSERT = re.compile(r"\$\{((?:[^{}]|\{[^{}]*\})*)\}")
# Comments, message ids and errors for programmers come first, so that they are passed over.
SCRIPT_PIECE = re.compile(
    rf"//.*|/\*[\s\S]*?\*/|\b(?:_|[np]gettext)\((?:\s*{QUOTED},?)+|Error\((?:{QUOTED}|`.*`)"
    rf"|(?P<literal>{QUOTED}|`(?:{INSERT.pattern}|[^`])*`)"
)


def sources(*patterns):
    return sorted(path.relative_to(ROOT).as_posix() for pattern in patterns for path in ROOT.glob(pattern))


class Shown(HTMLParser):
    """Collects what a page shows, other than in elements for code and for keys."""

    def __init__(self, html):
        super().__init__()
        self.texts, self._in_code = [], False
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self._in_code = tag in ("code", "kbd", "script", "style")
        self.texts += [value for name, value in attributes if name in SHOWN_ATTRIBUTES and value]

    def handle_endtag(self, tag):
        self._in_code = False

    def handle_data(self, data):
        if not self._in_code:
            self.texts.append(data)


def unmarked_constants(node):
    if isinstance(node, nodes.Const) and isinstance(node.value, str):
        yield node.value
    is_marked = isinstance(node, nodes.Call) and getattr(node.node, "name", "") in TRANSLATING
    for child in node.kwargs if is_marked else node.iter_child_nodes():
        yield from unmarked_constants(child)


def english_in_a_template(source):
    tree = Environment().parse(source)
    themes = [block for block in tree.find_all(nodes.Block) if block.name in ("theme", "width", "back")]
    for block in themes:  # These hold class names and addresses.
        block.body = []
    html = " ".join(node.data for node in tree.find_all(nodes.TemplateData))
    found = [text for text in Shown(html).texts if WORD.search(NAMES.sub("", text))]
    found += [text for text in unmarked_constants(tree) if PROSE.search(NAMES.sub("", text))]
    return [" ".join(text.split()) for text in found]


def english_in_a_script(source):
    found = []
    for piece in SCRIPT_PIECE.finditer(source):
        literal = piece["literal"] or '""'
        found += [text for code in INSERT.findall(literal) for text in english_in_a_script(code)]
        text = INSERT.sub("", literal[1:-1])
        if text not in BROWSERS_WORDS and PROSE.search(NAMES.sub("", text)):
            found.append(text)
    return found


@pytest.mark.parametrize("path", sources("templates/**/*.html"))
def test_a_template_has_no_english_of_its_own(path):
    assert english_in_a_template((ROOT / path).read_text(encoding="utf-8")) == []


@pytest.mark.parametrize(
    "path", sources(*(f"static/{side}/**/*.js" for side in ("facilitator", "participant", "shared")))
)
def test_a_script_has_no_english_of_its_own(path):
    assert english_in_a_script((ROOT / path).read_text(encoding="utf-8")) == []


def test_these_checks_find_english():
    template = '<p title="a tip">{{ _("Marked", x="Loose") }} and {{ "One" if a else "b-c" }}<code>pause</code></p>'
    script = 'tell(_("Marked")); find("#row .cue"); tell(`Saved ${a ? "Twice" : _("Once")}`); tell("not saved yet.")'

    assert english_in_a_template(template) == ["a tip", "and", "Loose", "One"]
    assert english_in_a_script(script) == ["Twice", "Saved ", "not saved yet."]


def test_no_function_hides_the_translator_behind_a_throwaway_variable():
    """After `a, _ = pair`, a later `_("…")` fails, and mypy does not always see it."""

    def hiding(scope):
        if "_" in scope.get_identifiers() and (name := scope.lookup("_")).is_assigned() and name.is_referenced():
            yield scope.get_name()
        for inner in scope.get_children():
            yield from hiding(inner)

    for path in sources("facilitator/**/*.py", "participant/**/*.py", "stillroom/**/*.py"):
        assert list(hiding(symtable.symtable((ROOT / path).read_text(encoding="utf-8"), path, "exec"))) == [], path

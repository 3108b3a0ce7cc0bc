"""Whatever is in a document, none of its words vanishes in silence."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stillroom.importing.document import LeftOut, Look, Paragraph, Run
from stillroom.importing.markup import as_text
from stillroom.importing.pdf import lay_out
from stillroom.importing.pdf.page import Line, Page
from stillroom.script.reading.reader import read_script
from stillroom.script.writer import write_script

rarely = st.sampled_from([False, False, False, True])
looks = st.builds(
    Look, size=st.sampled_from([9, 11, 11, 11, 14, 24]), bold=rarely, italic=rarely, struck=rarely, underlined=rarely,
    level=st.sampled_from([None] * 6 + [0, 1, 2]), space_before=st.sampled_from([0, 8]),
    drop_cap=st.sampled_from([False] * 9 + [True]),
)  # fmt: skip
BITS = [*["WORD "] * 8, "WORD. ", "WORD: ", "(WORD) ", "• ", "1. ", "(pause) ", "(2 min) ", "   ", "3 of 4 "]
texts = st.lists(st.sampled_from(BITS), min_size=1, max_size=7).map("".join)
runs = st.lists(st.builds(Run, texts | st.just("\n"), looks), max_size=3)
blocks = st.builds(Paragraph, runs, looks, st.sampled_from(["", "", "- ", "2. "])) | st.builds(
    LeftOut, st.just("comment"), texts
)
places = st.tuples(st.sampled_from([60, 60, 85, 320]), st.integers(1, 55).map(lambda row: row * 15), texts, looks)


class Words:
    """Turns each WORD into one that is found nowhere else."""

    def __init__(self):
        self.used = set()

    def fill(self, text):
        return re.sub("WORD", lambda _: self._new(), text)

    def _new(self):
        number = len(self.used)
        self.used.add(word := f"{'Zz'[number % 2]}q{chr(97 + number // 26 % 26)}{chr(97 + number % 26)}")
        return word

    def lost_in(self, document):
        script = read_script(as_text(document)[0] + "\nThe end.")
        accounted_for = write_script(script) + " ".join(str(warning.message) for warning in script.warnings)
        return {word for word in self.used if word not in accounted_for}


@pytest.mark.slow
@settings(max_examples=400)
@given(st.lists(blocks, max_size=10))
def test_every_word_of_a_word_processors_document_is_accounted_for(document):
    words = Words()
    filled = [
        LeftOut(block.what, words.fill(block.text))
        if isinstance(block, LeftOut)
        else Paragraph([Run(words.fill(run.text), run.look) for run in block.runs], block.look, block.marker)
        for block in document
    ]

    assert words.lost_in(filled) == set()


@pytest.mark.slow
@settings(max_examples=300)
@given(st.lists(st.lists(places, min_size=1, max_size=12), min_size=1, max_size=3))
def test_every_word_on_a_pdfs_pages_is_accounted_for(sheets):
    words = Words()

    def line(left, baseline, text, look):
        text = words.fill(text).strip() or "x"
        return Line([Run(text, look)], left, left + len(text) * look.size / 2, baseline, look.size, 2 * look.size)

    pages = [Page(number, 595, 842, [line(*place) for place in sheet]) for number, sheet in enumerate(sheets, 1)]

    assert words.lost_in(lay_out(pages)) == set()

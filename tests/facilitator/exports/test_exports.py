"""People's words arrive whole, and as text, in every export."""

import csv
import io

import openpyxl
import pytest

pytestmark = pytest.mark.slow

AWKWARD = 'calm, then "tight"; ok\nand a second line'
SCRIPTS = "Ηρεμία café 平静 🙏"
LOOK_LIKE_CODE = ["=1+1", "-so tired", "+1", " =1+1", "<b>hi</b>", "<r>hi & bye</r>", "# [a](b) *c*"]


@pytest.fixture
def room(facilitator):
    return facilitator.finished_room([AWKWARD, SCRIPTS, *LOOK_LIKE_CODE], choices=[0, 1, 1])


def csv_rows(room):
    return list(csv.DictReader(io.StringIO(room.get("/export.csv").data.decode("utf-8-sig"), newline="")))


def test_a_csv_starts_with_a_mark_and_keeps_each_answer_in_one_cell(room):
    assert room.get("/export.csv").data.startswith(b"\xef\xbb\xbf")
    assert {AWKWARD, SCRIPTS} <= {row["answer"] for row in csv_rows(room)}


def test_no_csv_cell_is_a_formula(room):
    assert {"'=1+1", "'-so tired", "'+1", "' =1+1", "<b>hi</b>"} <= {row["answer"] for row in csv_rows(room)}


def test_a_poll_is_exported_as_totals_and_never_as_people(room):
    polled = [(row["answer"], row["count"]) for row in csv_rows(room) if row["kind"] == "poll"]

    assert polled == [("Respect", "1"), ("A lift", "2")]


def test_every_spreadsheet_cell_is_the_text_as_written(room):
    sheet = openpyxl.load_workbook(io.BytesIO(room.get("/export.xlsx").data)).active

    assert [(cell.value, cell.data_type) for cell in sheet["C"][1:-2]] == [(text, "s") for text in room.texts()]


@pytest.mark.both_databases
def test_json_is_exact_and_markdown_and_pages_hold_no_markup(room):
    markdown = room.get("/export.md").text

    assert [answer["text"] for answer in room.get("/export.json").json["questions"][0]["answers"]] == room.texts()
    assert {"> \\=1+1", "> \\-so tired", "> &lt;b&gt;hi&lt;/b&gt;", "> \\# \\[a\\](b) \\*c\\*"} <= set(
        markdown.split("\n")
    )
    assert "&lt;b&gt;hi" in room.page("print")


def test_nothing_unreleased_is_exported(facilitator):
    room = facilitator.open("[reflect] Well?").start()
    for _ in range(2):
        room.join().answer(0, "a secret")

    exported = [room.get(f"/export.{kind}").text for kind in ("csv", "json", "md")]
    room.do("end", erase=True)
    exported += [room.get(f"/export.{kind}").text for kind in ("csv", "json", "md")]

    assert "secret" not in "".join(exported)


def test_each_export_says_how_many_cards_are_hidden(facilitator):
    room = facilitator.finished_room(["one", "two", "three"])
    assert "hidden" not in "".join(room.get(f"/export.{form}").text for form in ("csv", "json", "md"))

    for text in ("one", "two"):
        room.call("PATCH", f"/cards/{room.card(text)['id']}", step=0, hidden=True)

    assert '"Well?","hidden","Hidden by the facilitator",2,' in room.get("/export.csv").text
    assert room.get("/export.json").json["questions"][0]["hidden"] == 2
    assert "3 answers · 2 hidden" in room.get("/export.md").text
    sheet = openpyxl.load_workbook(io.BytesIO(room.get("/export.xlsx").data)).active
    assert ("hidden", "Hidden by the facilitator", 2) in [row[1:4] for row in sheet.values]

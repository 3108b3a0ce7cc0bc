"""Released answers as CSV, XLSX, JSON and Markdown. People's words stay text in each, and hidden cards stay out."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from facilitator.review.overview import SectionTime, caution
from stillroom.store.answers.released import Question
from stillroom.wording import clock_time, counted

_COLUMNS = {"question": 40, "kind": 8, "answer": 70, "count": 7, "share": 11, "theme": 20, "starred": 8}
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_MARKDOWN_SYNTAX = re.compile(r"[\\`*_\[\]|~#$]|^ *[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]", re.MULTILINE)


@dataclass(frozen=True)
class Export:
    title: str
    questions: list[Question]
    notes: str
    for_sponsor: str
    times: tuple[SectionTime, ...] = ()  # Only a class has them.


def review_json(question: Question) -> dict[str, Any]:
    return {
        "step": question.number,
        "kind": question.step.kind,
        "text": question.step.text,
        "state": question.state,
        "count": question.count,
        "answers": [{"text": card.text, "share": card.share} for card in question.cards],
        "totals": question.totals,
        **({"words": question.words} if question.is_cloud else {}),
        **({} if question.most_phones is None else {"most_phones": question.most_phones}),
    }


def _rows(export: Export) -> Iterator[list[str | int]]:
    """A row for each reflection, poll option and word. Never a row for each person."""
    yield list(_COLUMNS)
    for question in export.questions:
        asked = [question.step.text, question.step.kind]
        for option, total in zip(question.step.choices, question.totals, strict=False):
            yield [*asked, option, total, "", "", ""]
        for word in question.words:
            yield [*asked, word["text"], word["count"], "group", "", ""]
        names = {theme.id: theme.name for theme in question.themes}
        for card in [] if question.is_cloud else question.cards:
            yield [*asked, card.text, 1, card.share, names.get(card.theme or "", ""), "yes" if card.starred else ""]


def _csv(export: Export) -> bytes:
    """An apostrophe stops a spreadsheet from running a cell, and the mark tells Excel that this is UTF-8."""
    text = io.StringIO()
    guarded = ([f"'{cell}" if _FORMULA.match(str(cell)) else cell for cell in row] for row in _rows(export))
    # All text is quoted, for the spreadsheets that also split at semicolons.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(guarded)
    return text.getvalue().encode("utf-8-sig")


def _xlsx(export: Export) -> bytes:
    import xlsxwriter  # Slow to import, and most sessions never need it.

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:  # Otherwise it writes temporary files.
        sheet = workbook.add_worksheet("Answers")
        wrapped = workbook.add_format({"text_wrap": True, "valign": "top"})
        sheet.set_row(0, None, workbook.add_format({"bold": True}))
        sheet.freeze_panes(1, 0)
        for column, width in enumerate(_COLUMNS.values()):
            sheet.set_column(column, column, width, wrapped)
        for row, cells in enumerate(_rows(export)):
            for column, cell in enumerate(cells):
                if isinstance(cell, int):
                    sheet.write_number(row, column, cell)
                elif cell.startswith("<r>") and cell.endswith("</r>"):  # XlsxWriter would pass this on as raw XML.
                    sheet.write_rich_string(row, column, cell[0], cell[1], cell[2:])
                elif cell:
                    sheet.write_string(row, column, cell)
    return file.getvalue()


def _json(export: Export) -> bytes:
    def with_curation(question: Question) -> dict[str, Any]:
        names = {theme.id: theme.name for theme in question.themes}
        answers = [
            {"text": card.text, "share": card.share, "starred": card.starred, "theme": names.get(card.theme or "")}
            for card in question.cards
        ]
        return {**review_json(question), "options": question.step.choices, "answers": answers}

    document = {"title": export.title, "notes": export.notes, "questions": list(map(with_curation, export.questions))}
    if export.for_sponsor:
        document["for_sponsor"] = export.for_sponsor
    if export.times:
        document["parts"] = [vars(time) for time in export.times]
    return json.dumps(document, ensure_ascii=False, indent=2).encode()


def _markdown(export: Export) -> bytes:
    blocks = [f"# {_escaped(export.title)}"]
    for question in export.questions:
        summary = counted(question.count, "answer") if question.state == "released" else question.state.capitalize()
        blocks += [f"## {_escaped(' '.join(question.step.text.split()))}", summary, caution(question)]
        totals = [*zip(question.step.choices, question.totals, strict=False)]
        totals += [(word["text"], word["count"]) for word in question.words]
        blocks.append("\n".join(f"- {_escaped(option)}: {total}" for option, total in totals))
        for theme, cards in [] if question.is_cloud else question.groups:
            if question.themes:
                blocks.append(f"### {_escaped(theme.name) if theme else 'Ungrouped'}")
            blocks += ["> " + "★ " * card.starred + "  \n> ".join(_escaped(card.text).splitlines()) for card in cards]
    if export.times:
        rows = (f"| {_escaped(time.name)} | {clock_time(time.planned)} | {time.took} |" for time in export.times)
        blocks += ["## Time", "\n".join(["| Part | Planned | Actual |", "|---|---|---|", *rows])]
    for heading, written in (("Facilitator's notes", export.notes), ("Words for the sponsor", export.for_sponsor)):
        if written:
            blocks += [f"## {heading}", "  \n".join(_escaped(written).splitlines())]
    return ("\n\n".join(filter(None, blocks)) + "\n").encode()


def _escaped(text: str) -> str:
    text = _MARKDOWN_SYNTAX.sub(lambda found: f"\\{found[0].lstrip()}", "\n".join(text.splitlines()))
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


FORMATS: dict[str, tuple[Callable[[Export], bytes], str]] = {
    "csv": (_csv, "text/csv"),
    "xlsx": (_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    "json": (_json, "application/json"),
    "md": (_markdown, "text/markdown"),
}

"""Released answers as CSV, XLSX, JSON and Markdown. People's words stay text in each, and hidden cards stay out."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from facilitator.review.overview import SectionTime, answers_and_hidden, caution
from facilitator.review.scales import change_in_words
from stillroom.language.translatable import _, pgettext
from stillroom.script.kinds import Scale
from stillroom.store.teacher.answers import Question
from stillroom.wording import clock_time, figure

_COLUMNS = {"question": 40, "kind": 8, "answer": 70, "count": 7, "share": 11, "theme": 20, "starred": 8}
_SCALE_COLUMNS = {"mean": 8, "sd": 8, "low": 8, "high": 8}
_NOT_RELEASED = {"unasked": _("Unasked"), "open": pgettext("a question", "Open"), "erased": _("Erased")}
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_MARKDOWN_SYNTAX = re.compile(r"[\\`*_\[\]|~#$]|^ *[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]", re.MULTILINE)


@dataclass(frozen=True)
class Export:
    title: str
    questions: list[Question]
    notes: str
    for_sponsor: str
    times: tuple[SectionTime, ...] = ()  # Empty unless the room is a class.

    @property
    def columns(self) -> dict[str, int]:
        has_a_scale = any(isinstance(question.step, Scale) for question in self.questions)
        return _COLUMNS | _SCALE_COLUMNS if has_a_scale else _COLUMNS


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
        **(_estimates(question) if isinstance(question.step, Scale) else {}),
        **({} if question.most_phones is None else {"most_phones": question.most_phones}),
    }


def _estimates(question: Question) -> dict[str, dict[str, Any] | None]:
    estimates = {"scale": question.scores, "change": question.change}
    return {name: vars(estimate) if estimate else None for name, estimate in estimates.items()}


def _tallies(question: Question) -> list[tuple[str, int]]:
    if isinstance(step := question.step, Scale) and step.items:
        nearest = (str(_("Nearest to %(point)s", point=point)) for point, _label in step.points)
        return list(zip(nearest, question.spread, strict=False))
    return list(zip(step.choices, question.totals, strict=False))


def _rows(export: Export) -> Iterator[list[str | float]]:
    columns = list(export.columns)
    yield [*columns]
    for question in export.questions:
        for cells in _cells(question):
            row = {"question": question.step.text, "kind": question.step.kind, **cells}
            yield ["" if row.get(column) is None else row[column] for column in columns]


def _cells(question: Question) -> Iterator[dict[str, Any]]:
    """Yield a row for each reflection, option and word, and for a scale's scores and change, but none per person."""
    for option, total in _tallies(question):
        yield {"answer": option, "count": total}
    for name, estimate in (("Score", question.scores), ("Change", question.change)):
        if estimate:
            rounded = {column: number and round(number, 4) for column, number in vars(estimate).items()}
            yield {"answer": name, "count": estimate.n, **rounded}
    for word in question.words:
        yield {"answer": word["text"], "count": word["count"], "share": "group"}
    names = {theme.id: theme.name for theme in question.themes}
    for card in [] if question.is_cloud else question.cards:
        marks = {"theme": names.get(card.theme or ""), "starred": "yes" if card.starred else ""}
        yield {"answer": card.text, "count": 1, "share": card.share, **marks}
    if question.hidden_count:
        yield {"kind": "hidden", "answer": "Hidden by the facilitator", "count": question.hidden_count}


def _csv(export: Export) -> bytes:
    """Return CSV with a byte order mark, for Excel, and an apostrophe before any cell that would run as a formula."""
    text = io.StringIO()
    guarded = (
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in _rows(export)
    )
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
        for column, width in enumerate(export.columns.values()):
            sheet.set_column(column, column, width, wrapped)
        for row, cells in enumerate(_rows(export)):
            for column, cell in enumerate(cells):
                if not isinstance(cell, str):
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
        step = question.step
        scale = {**step.as_public_json(), "spread": question.spread} if isinstance(step, Scale) else {}
        hidden = {"hidden": question.hidden_count} if question.hidden_count else {}
        return {**review_json(question), **scale, "options": step.choices, "answers": answers, **hidden}

    document = {"title": export.title, "notes": export.notes, "questions": list(map(with_curation, export.questions))}
    if export.for_sponsor:
        document["for_sponsor"] = export.for_sponsor
    if export.times:
        document["parts"] = [vars(time) for time in export.times]
    return json.dumps(document, ensure_ascii=False, indent=2).encode()


def _markdown(export: Export) -> bytes:
    blocks = [f"# {_escaped(export.title)}"]
    for question in export.questions:
        summary = str(_NOT_RELEASED.get(question.state) or answers_and_hidden(question))
        blocks += [f"## {_escaped(' '.join(question.step.text.split()))}", summary, caution(question)]
        blocks += _scale_in_words(question)
        totals = _tallies(question) + [(word["text"], word["count"]) for word in question.words]
        blocks.append("\n".join(f"- {_escaped(option)}: {total}" for option, total in totals))
        for theme, cards in [] if question.is_cloud else question.groups:
            if question.themes:
                blocks.append("### " + (_escaped(theme.name) if theme else str(_("Ungrouped"))))
            blocks += ["> " + "★ " * card.starred + "  \n> ".join(_escaped(card.text).splitlines()) for card in cards]
    if export.times:
        rows = (f"| {_escaped(time.name)} | {clock_time(time.planned)} | {time.took} |" for time in export.times)
        heading = " | ".join(map(str, [pgettext("of a class", "Part"), _("Planned"), _("Actual")]))
        blocks += ["## " + str(pgettext("how long", "Time")), "\n".join([f"| {heading} |", "|---|---|---|", *rows])]
    for name, written in ((_("Facilitator's notes"), export.notes), (_("Words for the sponsor"), export.for_sponsor)):
        if written:
            blocks += [f"## {name}", "  \n".join(_escaped(written).splitlines())]
    return ("\n\n".join(filter(None, blocks)) + "\n").encode()


def _scale_in_words(question: Question) -> list[str]:
    if not (scores := question.scores):
        return []
    average = _("Average %(mean)s.", mean=figure(scores.mean))
    if scores.sd is not None:
        average = _("Average %(mean)s, standard deviation %(sd)s.", mean=figure(scores.mean), sd=figure(scores.sd))
    change = change_in_words(question.change, has_baseline=bool(question.baseline)) if question.change else []
    return [f"{_escaped(str(question.step.label))}. {average}", " ".join(map(str, change))]


def _escaped(text: str) -> str:
    text = _MARKDOWN_SYNTAX.sub(lambda found: f"\\{found[0].lstrip()}", "\n".join(text.splitlines()))
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


FORMATS: dict[str, tuple[Callable[[Export], bytes], str]] = {
    "csv": (_csv, "text/csv"),
    "xlsx": (_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    "json": (_json, "application/json"),
    "md": (_markdown, "text/markdown"),
}

"""Write static/shared/generated/ from the Python source: the browser's types, its table of kinds, and the limits."""

import json
from collections.abc import Iterator
from dataclasses import MISSING, fields, is_dataclass
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NotRequired, Union, get_args, get_origin, get_type_hints, is_typeddict

from facilitator.console.counts import CountsJson
from facilitator.recording.studio import LineJson, StudioJson
from facilitator.review.board import ReviewQuestion
from facilitator.review.leftovers import Leftover
from stillroom import bounds
from stillroom.jobs.background import JobStatusJson
from stillroom.language.translatable import Translatable
from stillroom.room.commands import Command
from stillroom.room.snapshot import News, Snapshot, Welcome
from stillroom.script.drafts import Edit, PreviewReply
from stillroom.script.kinds import KINDS, Step
from stillroom.script.kinds.base import BaseStep
from stillroom.script.plan.model import Plan
from stillroom.server.web.course_page.description import CoursePageJson

FOLDER = Path(__file__).parents[1] / "static" / "shared" / "generated"
_HEADER = "// Written by `make generate` from the Python source. Do not edit.\n\n"
_UNIONS = {"Step": Step, "Command": Command}
_SHAPES = (
    Snapshot,
    Welcome,
    News,
    CountsJson,
    PreviewReply,
    Edit,
    Plan,
    ReviewQuestion,
    Leftover,
    JobStatusJson,
    LineJson,
    StudioJson,
    CoursePageJson,
)
_SIMPLE = {str: "string", Translatable: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}


class _Types:
    def __init__(self) -> None:
        self.declarations: dict[str, str] = {}

    def of(self, hint: Any) -> str:
        """The TypeScript for a type hint. Any class in it is declared on the way."""
        origin, arguments = get_origin(hint), get_args(hint)
        if origin is Annotated:  # A plain dict's annotation says what it holds.
            return self.of(arguments[1] if get_origin(arguments[0]) is dict else arguments[0])
        if origin is Literal:
            return " | ".join(map(json.dumps, arguments))
        if origin in (Union, UnionType, NotRequired):
            return " | ".join(dict.fromkeys(map(self.of, arguments)))
        if origin in (list, tuple):
            return f"Array<{self.of(arguments[0])}>"
        if origin is dict:
            return f"Record<string, {self.of(arguments[1])}>"
        return hint if isinstance(hint, str) else _SIMPLE.get(hint) or self._declare(hint)

    def _declare(self, shape: Any) -> str:
        suffix = "Step" if issubclass(shape, BaseStep) else "Command" if shape in get_args(Command) else ""
        name: str = shape.__name__.removesuffix("Json") + suffix
        lines = [f"  {key}{'?' * optional}: {self.of(hint)};\n" for key, hint, optional in _fields(shape)]
        self.declarations[name] = f"interface {name} {{\n{''.join(lines)}}}\n"
        return name


def _fields(shape: Any) -> Iterator[tuple[str, Any, bool]]:
    """Each field's name in JSON, its type, and whether it may be left out."""
    if is_typeddict(shape):
        for name, hint in get_type_hints(shape, include_extras=True).items():
            yield name, hint, get_origin(hint) is NotRequired
    elif is_dataclass(shape):  # A step's JSON leaves out what is empty.
        for field in fields(shape):
            yield field.name, field.type, field.default is not MISSING and not field.default
    else:
        for name, model_field in shape.model_fields.items():
            yield model_field.alias or name, model_field.annotation, name != "do" and not model_field.is_required()


def _file_of(kind: type) -> str:
    return kind.__module__.rpartition(".")[2].replace("_", "-") + ".js"


def generated_files() -> dict[str, str]:
    types = _Types()
    unions = [
        f"type {name} =" + "".join(f"\n  | {types.of(member)}" for member in get_args(union)) + ";\n"
        for name, union in _UNIONS.items()
    ]
    for shape in _SHAPES:
        types.of(shape)
    texts = {
        "types.d.ts": "\n".join([*unions, *types.declarations.values()]),
        "kinds.js": "".join(
            f'import {{ {name}Kind }} from "../kinds/{_file_of(kind)}";\n' for name, kind in KINDS.items()
        )
        + '\n/** @type {{[Name in Step["kind"]]: Kind<Extract<Step, {kind: Name}>>}} */\nexport const KINDS = {\n'
        + "".join(f"  {name}: {name}Kind,\n" for name in KINDS)
        + "};\n",
        "bounds.js": "".join(f"export const {name} = {n};\n" for name, n in vars(bounds).items() if name.isupper()),
    }
    return {name: _HEADER + text for name, text in texts.items()}


if __name__ == "__main__":
    for file_name, content in generated_files().items():
        (FOLDER / file_name).write_text(content, encoding="utf-8")

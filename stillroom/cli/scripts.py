"""The commands that work on a script in a file: `check` and `speak`."""

import json
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from stillroom.jobs.kinds import RECORDING_JOB
from stillroom.jobs.worker import in_worker
from stillroom.language.translatable import _
from stillroom.media.whole_files import unfinished_in
from stillroom.refusal import Refusal
from stillroom.wording import clock_time

if TYPE_CHECKING:
    from stillroom.course.take_home import VoicePace
    from stillroom.script.script import Script


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, envvar="STILLROOM_JSON", help="Print the steps as JSON.")
@click.option("--plan", "as_plan", is_flag=True, help="Read it as Make it a class does.")
def check(file: Path, as_json: bool, as_plan: bool) -> None:
    """Show how a script is read: .txt, .md, .docx, .odt, .rtf or PDF."""
    from stillroom.script.writer import report

    script = _script_in(file, as_plan=as_plan)
    click.echo(json.dumps(script.as_json(), indent=2) if as_json else report(script))


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.argument("out", metavar="OUT.mp3", type=click.Path(path_type=Path))
@click.option(
    "--pace", type=click.Choice(("usual", "slower", "slowest")), default="usual", help="How the voice speaks."
)
def speak(file: Path, out: Path, pace: "VoicePace") -> None:
    """Record a script in the built-in voice, with its silences and bells."""
    script = _script_in(file)
    with click.progressbar(length=100, label="Speaking", file=sys.stderr) as bar:
        length = _speak_to_file(script, pace, out, lambda share: bar.update(round(share * 100) - bar.pos))
    click.echo(f"Saved {out}. It lasts {clock_time(length)}.")


def _speak_to_file(script: "Script", pace: "VoicePace", target: Path, on_progress: Callable[[float], None]) -> int:
    """Record a script in the built-in voice, and return its length in milliseconds.

    An existing file of that name is replaced only once the new one is complete.
    """
    from stillroom.media.sound import jobs
    from stillroom.media.sound.outline import outline_to_record
    from stillroom.media.sound.voice_language import require_english

    if target.suffix.lower() != ".mp3":
        raise Refusal(
            "bad_request", _("The recording is an MP3, so give it a name that ends in .mp3, not %(name)s.", name=target)
        )
    if not target.parent.is_dir():
        raise Refusal("bad_request", _("There is no folder %(folder)s.", folder=target.parent))
    outline = outline_to_record(script)
    require_english(outline)
    with unfinished_in(target.parent.absolute(), mode=0o666) as path:
        try:
            length = in_worker(RECORDING_JOB, jobs.speak, outline, pace, None, path, on_progress=on_progress)
        except Refusal as refusal:
            if refusal.details.get("can_download"):
                raise Refusal(
                    refusal.error, _("%(cause)s Run: stillroom download-model --voice", cause=refusal.message)
                ) from None
            raise
        path.replace(target)
    on_progress(1)
    return length


def _script_in(file: Path, *, as_plan: bool = False) -> "Script":
    from stillroom.importing.extract import read_path
    from stillroom.script import drafts
    from stillroom.script.built_in import built_in_library

    text = read_path(file).text
    reading = built_in_library().read(drafts.as_first_class(text) if as_plan else text)
    return replace(reading.script, title=reading.first("title") or drafts.title_from(file.name))

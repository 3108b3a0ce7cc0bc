"""A course's page as a folder for any web space. It has no code, so it leads to no room and takes no questions."""

from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath
from zipfile import ZipFile

from flask import render_template

from stillroom.codes import digest
from stillroom.course.classes import Course
from stillroom.jobs.turns import in_turns
from stillroom.language.catalogues import languages
from stillroom.language.speaking import speaking
from stillroom.media.sound.tags import current_tag, open_with_tag
from stillroom.media.whole_files import disk_trouble_as_refusal
from stillroom.server.web.assets import asset, asset_text
from stillroom.server.web.course_page.calendar import calendar_of
from stillroom.server.web.course_page.description import Addresses, described
from stillroom.server.web.course_page.weeks import SharedWeek, Weeks
from stillroom.server.web.services import current_clock, use
from stillroom.store.public.lookup import Lookup

_BYTES_A_TURN = 262_144
_PAGES = {language: "index.html" if language == "en" else f"{language}.html" for language in languages()}


def write_site(course: Course, target: Path) -> None:
    # A stored file's name opens it on the server, and a week's id is its room's, so neither goes along.
    weeks = [replace(week, id=digest(week.id)[:16]) for week in use(Weeks).shared(course)]
    where = Addresses("course.ics", _address_of, _address_of, "handouts/{}.html".format)
    description = described(course, use(Weeks), weeks, where)
    built: dict[str, str] = {"offline.js": "participant/between_classes/offline.worker.js"}

    def asset_in_the_folder(source: str) -> str:
        built[address := f"app/{PurePosixPath(asset(source)).name}"] = source
        return address

    with disk_trouble_as_refusal(), ZipFile(target, "w") as site:
        for language, name in in_turns(_PAGES.items()):
            with speaking(language):
                context = {"course": description, "pages": _PAGES, "asset": asset_in_the_folder, "public_url": ""}
                site.writestr(name, render_template("participant/between_classes/course.html", **context))
        for name, source in built.items():
            site.writestr(name, asset_text(source))
        site.writestr(where.calendar, calendar_of(course, use(Weeks).meetings(course), current_clock()()))
        for week in weeks:
            with speaking(_language_of(week)):
                site.writestr(where.handout(week.id), week.handout.drawn())
        practices = (practice for week in weeks for practice in week.take_home.practices)
        tags = {practice.recording.file: current_tag(practice) for practice in practices if practice.recording}
        for file in sorted({file for week in weeks for file in week.take_home.files}):
            with (
                open_with_tag(use(Lookup).path_of(file), tags.get(file)) as stored,
                site.open(_address_of(file), "w") as copy,
            ):
                for block in in_turns(iter(partial(stored.read, _BYTES_A_TURN), b"")):
                    copy.write(block)


def _address_of(file: str) -> str:
    return f"files/{digest(file)[:32]}{PurePosixPath(file).suffix}"


def _language_of(week: SharedWeek) -> str:
    return next((one.language for one in week.take_home.practices if one.language in languages()), "en")

"""The built scripts, styles and other files, and how long browsers may keep them."""

import re

import pytest

from stillroom.server.web.assets import asset
from tests.support.server import ROOT

PHONE = "participant/live/phone.page.js"


def test_every_file_that_a_template_names_is_built(facilitator):
    templates = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "templates").rglob("*.html"))
    sources = set(re.findall(r'(?:asset|page_script)\("([^"]+)"\)', templates))

    assert len(sources) > 30
    assert {facilitator.stranger.get(asset(source)).status_code for source in sources} == {200}
    assert '"/static/' not in templates


def test_a_built_file_is_kept_for_a_year_and_a_page_not_at_all(facilitator):
    assert facilitator.stranger.get(asset(PHONE)).headers["Cache-Control"] == "max-age=31536000, immutable"
    assert facilitator.stranger.get("/").headers["Cache-Control"] == "no-store"


def test_a_page_from_before_an_upgrade_gets_the_present_file_which_is_not_kept(facilitator):
    reply = facilitator.stranger.get("/static/shared/awake.AAAAAAAA.mp4")

    assert reply.data == (ROOT / "static" / "shared" / "awake.mp4").read_bytes()
    assert reply.headers["Cache-Control"] == "no-store"


def test_the_silent_video_is_sent_in_ranges_as_safari_needs(facilitator):
    reply = facilitator.stranger.get(asset("shared/awake.mp4"), headers={"Range": "bytes=0-1"})

    assert (reply.status_code, reply.mimetype, len(reply.data)) == (206, "video/mp4", 2)


def test_a_script_names_its_source_map_and_the_licences_of_what_it_includes(facilitator):
    script = facilitator.stranger.get(asset(PHONE))

    assert any(name.endswith(PHONE) for name in facilitator.stranger.get(script.headers["SourceMap"]).json["sources"])
    assert "/static/licences.txt" in script.text
    assert "socket.io-client\n\nThe MIT License" in facilitator.stranger.get("/static/licences.txt").text


@pytest.mark.parametrize("name", ["shared/dom.js", "manifest.json", "../../app.py", "shared"])
def test_only_built_files_are_served(facilitator, name):
    assert facilitator.stranger.get(f"/static/{name}").status_code == 404


def test_every_page_of_the_teachers_loads_its_script_through_the_one_macro():
    templates = (ROOT / "templates" / "facilitator").rglob("*.html")

    assert [path.name for path in templates if 'type="module"' in path.read_text(encoding="utf-8")] == [
        "page_script.html"
    ]

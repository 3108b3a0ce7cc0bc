"""The lobby's help for phones that cannot connect."""

import sys

import pytest


@pytest.mark.parametrize(("system", "advice"), [("win32", "Windows Firewall"), ("darwin", "Your Mac")])
def test_the_firewall_advice_is_for_this_computers_system(facilitator, monkeypatch, system, advice):
    room = facilitator.open("Hello.")
    monkeypatch.setattr(sys, "platform", system)

    page = facilitator.http.get(f"/console/rooms/{room.id}").text

    assert (advice in page, "ufw" in page) == (True, False)

"""Commands that change one setting of a room without moving it through the script."""

from typing import Literal, final

from stillroom.room.commands.base import BaseCommand, Context
from stillroom.room.progress import WiFi
from stillroom.room.state import Room
from stillroom.validation import Language, ShortText


@final
class Ring(BaseCommand):
    do: Literal["ring"] = "ring"

    def rule(self, room: Room, context: Context) -> Room:
        return room.changed(rung_at=context.now)


@final
class Lock(BaseCommand):
    do: Literal["lock"] = "lock"
    on: bool = True

    def rule(self, room: Room, context: Context) -> Room:
        return room.changed(locked=self.on)


@final
class Dim(BaseCommand):
    do: Literal["dim"] = "dim"
    on: bool = True

    def rule(self, room: Room, context: Context) -> Room:
        return room.changed(dimmed=self.on)


@final
class Blank(BaseCommand):
    do: Literal["blank"] = "blank"
    on: bool = True

    def rule(self, room: Room, context: Context) -> Room:
        return room.with_wall(blanked=self.on)


@final
class OfferCheckIns(BaseCommand):
    do: Literal["check_ins"] = "check_ins"
    on: bool = True

    def rule(self, room: Room, context: Context) -> Room:
        return room.changed(check_ins=self.on)


@final
class SetHelpContact(BaseCommand):
    do: Literal["help_contact"] = "help_contact"
    text: ShortText = ""

    def rule(self, room: Room, context: Context) -> Room:
        return room.changed(help_contact=self.text.strip())


@final
class SetWallLanguage(BaseCommand):
    do: Literal["wall_language"] = "wall_language"
    language: Language = ""

    def rule(self, room: Room, context: Context) -> Room:
        return room.changed(wall_language=self.language, wall_revision=room.revision + 1)


@final
class OfferWiFi(BaseCommand):
    do: Literal["wifi"] = "wifi"
    network: WiFi | None = None

    def rule(self, room: Room, context: Context) -> Room:
        return room.changed(wifi=self.network, wall_revision=room.revision + 1)

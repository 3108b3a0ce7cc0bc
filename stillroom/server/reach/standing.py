"""How far an https address is from working, and what the teacher can do about it."""

from dataclasses import dataclass
from typing import Literal

from stillroom.language.translatable import Translatable, _

Step = Literal[
    "off", "checking", "install", "open_app", "sign_in", "consent", "refused", "offline", "no_answer", "ready"
]

_IN_WORDS: dict[Step, Translatable] = {
    "off": _("People join on this Wi-Fi."),
    "checking": _("Checking that the address answers…"),
    "install": _("Tailscale is not on this computer yet. Install it."),
    "open_app": _("Tailscale is installed, but it is not connected. Open it, and press Connect."),
    "sign_in": _("Open Tailscale, and sign in."),
    "consent": _("Tailscale asks you once to allow Funnel."),
    "refused": _("Tailscale has not published the address."),
    "offline": _("This computer is not on the internet just now."),
    "no_answer": _("The address does not work yet."),
    "ready": _("People can join from anywhere."),
}


@dataclass(frozen=True)
class Standing:
    step: Step
    link: str = ""  # The page on which that step is done.
    detail: Translatable | str = ""  # Ours, or what Tailscale printed.

    @property
    def in_words(self) -> Translatable:
        return _IN_WORDS[self.step]

"""Courses played at random, against a model that knows who is who. Each printed figure agrees with the model."""

import random
import re
from dataclasses import dataclass, field
from statistics import fmean

import pytest

from stillroom.wording import figure
from tests.support.workshop import plain

SCALE = "[scale 1-5] How kindly?"
MINIMUM, PEOPLE, WEEKS = 3, 6, 6
FINDING = re.compile(
    r"The average score was (?:([\d.]+) at first, from (\d+) answers, and then )?([\d.]+), from (\d+) answers\."
    r"(?: The first asking[^.]*\.)?"
    r"(?: For the (\d+) people who answered both times, scores (rose|fell|stayed)(?: by ([\d.]+))?)?"
)


@dataclass(eq=False)
class Asking:
    room: object
    step: int
    baseline: "Asking | None"
    scores: dict = field(default_factory=dict)  # By person, as are the next two.
    phones: dict = field(default_factory=dict)
    paired: dict = field(default_factory=dict)  # The asking that each one's phone measured from.


class PlayedCourse:
    def __init__(self, facilitator, chance):
        self.facilitator, self.chance = facilitator, chance
        self.course, self.other = facilitator.start_course(), facilitator.start_course()
        self.scripts = [facilitator.save("\n\n".join([SCALE] * times))["id"] for times in (1, 1, 2)]
        self.askings, self.course_of, self.memory = [], {}, {}

    def lead(self, course):
        """Phones do as docs/interface.md says: they send a change only from the asking that `earlier` names."""
        room = course.open(script=self.chance.choice(self.scripts))
        self.course_of[room] = course
        if self.chance.random() < 0.15:
            room.do("end")
            return
        past = (one for one in self.askings if self.course_of.get(one.room) is course and len(one.scores) >= MINIMUM)
        baseline, welcome = next(past, None), room.start().welcome
        group = range(PEOPLE) if course is self.course else range(PEOPLE, 2 * PEOPLE)
        for step in range(len(welcome["steps"])):
            room.do("goto", step=step)
            asking, (named,) = Asking(room, step, baseline), welcome["earlier"].get(str(step), [{}])
            for person in self.chance.sample(group, self.chance.choice((2, 3, 4, 5, 6, 6))):
                self._answer(asking, person, self.memory.get((person, named.get("room"), named.get("step"))))
            room.do("close", step=step, erase=True)
            if len(asking.scores) < MINIMUM:
                asking.scores.clear()
            self.askings.append(asking)
            baseline = baseline or asking
        room.do("end")

    def _answer(self, asking, person, held):
        score = asking.scores[person] = self.chance.randint(1, 5)
        phone = asking.phones[person] = asking.room.join()
        phone.answer(asking.step, score=score)
        self.memory[person, asking.room.id, asking.step] = (asking, score)
        if held:
            phone.send_change(asking.step, score - held[1])
            asking.paired[person] = held

    def wipe_a_phone(self):
        person = self.chance.randrange(PEOPLE)
        self.memory = {place: held for place, held in self.memory.items() if place[0] != person}

    def withdraw(self):
        if given := [(one, person) for one in self.askings if one.room in self.course_of for person in one.scores]:
            asking, person = self.chance.choice(given)
            asking.phones[person].withdraw(asking.step)
            del asking.scores[person]
            self.memory.pop((person, asking.room.id, asking.step), None)
            for later in self.askings:
                if person in later.paired and asking in (later, later.paired[person][0]):
                    later.phones[person].withdraw_change(later.step)
                    del later.paired[person]

    def move(self):
        if self.course_of:
            room, course = self._any_room(), self.chance.choice((self.course, self.other))
            room.call("PATCH", "", course=course.id)
            self.course_of[room] = course

    def delete(self):
        if self.course_of:
            room = self._any_room()
            room.call("DELETE", "")
            del self.course_of[room]

    def _any_room(self):
        """The oldest is the likeliest, since most depends on it."""
        return self.chance.choice([*self.course_of, *[*self.course_of][:1] * 2])

    def finding(self, asking):
        """Return what FINDING should match. The change is worked out from people's scores, not from what was sent."""
        first, scores = asking.baseline, asking.scores
        has_before = first and self.course_of.get(first.room) is self.course and len(first.scores) >= MINIMUM
        before = (figure(fmean(first.scores.values())), str(len(first.scores))) if has_before else ("", "")
        change = ("", "", "")
        if len(asking.paired) >= MINIMUM:
            assert {source for source, _ in asking.paired.values()} == {first}
            mean = fmean(scores[person] - held for person, (_, held) in asking.paired.items())
            moved = ("rose" if mean > 0 else "fell", figure(abs(mean))) if mean else ("stayed", "")
            change = (str(len(asking.paired)), *moved)
        return (*before, figure(fmean(scores.values())), str(len(scores)), *change)

    def check(self):
        """Return the findings that the course's report prints."""
        here = [one for one in self.askings if self.course_of.get(one.room) is self.course]
        true = {one: self.finding(one) for one in here if len(one.scores) >= MINIMUM}
        report = plain(self.course.page("/report"))
        last_of_each = {one.baseline or one: finding for one, finding in true.items()}
        assert sorted(FINDING.findall(report)) == sorted(last_of_each.values())
        rows = re.findall(r"\d{4} (\d+) ([\d.]+) (?:–|[+−]?([\d.]+) \S+ to \S+, n = (\d+))", report)
        true_rows = {
            (n, mean, size or ("0" if pairs else ""), pairs) for _, _, mean, n, pairs, _, size in true.values()
        }
        assert set(rows) <= true_rows, report
        return [*true.values()], rows


@pytest.mark.slow
def test_every_printed_figure_agrees_with_the_model(facilitator):
    seen, rows_seen = set(), 0
    for seed in range(8):
        chance = random.Random(seed)
        played = PlayedCourse(facilitator, chance)
        for _ in range(WEEKS):
            played.lead(played.course if chance.random() < 0.8 else played.other)
            facilitator.clock.advance(days=7)
            for event in chance.choices(
                (played.wipe_a_phone, played.withdraw, played.move, played.delete), (3, 4, 2, 1), k=2
            ):
                event()
            findings, rows = played.check()
            seen |= {(bool(finding[0]), bool(finding[4])) for finding in findings}
            rows_seen += len(rows)

    assert (len(seen), rows_seen > 10) == (4, True), "Each mix of before and change, and the table, must have come up"

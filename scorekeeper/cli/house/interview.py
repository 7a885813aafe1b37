"""The course of the interview: a start, the topics picked, a sample hand, and saving."""

import re
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.cli.asking import Asker, Back, ask, confirm, tell, yes_or_no
from scorekeeper.cli.house import answers, changes, topics
from scorekeeper.cli.house.nearest import nearest_preset
from scorekeeper.cli.house.topics import DEALS, VALUES, Point, Topic
from scorekeeper.cli.views.grid import ForWidth, Grid
from scorekeeper.cli.views.rules import catalogue_in_brief, deals_table
from scorekeeper.cli.views.text import say
from scorekeeper.cli.views.verdicts import counted
from scorekeeper.game.names import person
from scorekeeper.keeper.rulebooks import Rulebooks
from scorekeeper.rulebook.book import Rulebook
from scorekeeper.rulebook.phrases import has_jokers, own_limits_by_deal
from scorekeeper.rulebook.playable import contradiction
from scorekeeper.rummy.cards import Card
from scorekeeper.rummy.notation import read_cards, read_keys
from scorekeeper.rummy.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from scorekeeper.wording import did_you_mean, numbers_text, plural, quoted

_SAMPLE, _USUAL_NAME = "2s 5h 9c kd as", "ours"
_NUMBERED_SAMPLE = "1r 9b 12g skip"
_ROOMY = 60  # columns
_DEAL_EXAMPLES = "2 sets, 1 set 1 run, 344, or 3 runs 12 cards"


class _DealsAnswer(NamedTuple):
    rules: Rules
    next: int | None  # the index of the deal to ask about


class Interview:
    """Leaving it unsaved raises EOFError."""

    def __init__(self, rulebooks: Rulebooks, asker: Asker) -> None:
        self._rulebooks, self._asker = rulebooks, asker

    def run(self, name: str | None = None, default: bool = False, in_play: str = "") -> Rulebook:
        """Without a name, it offers to change the rules `in_play`, or the default, if saved."""
        rulebooks, asker = self._rulebooks, self._asker
        name, book = self._begin(name and rulebooks.free_name(name), in_play)
        self._rules = book.rules
        try:
            while self._change_topics() or not self._counts_right():
                pass
        except EOFError:
            unsaved = asker.interactive and self._rules != book.rules
            if not (unsaved and confirm(asker, "Save what you have?", "Enter saves · n")):
                raise
            return rulebooks.save(name, book.adapted(self._rules), default)
        book = rulebooks.save(name, book.adapted(self._rules), default)
        if rulebooks.default() != name:
            with suppress(EOFError):  # they are saved already
                if confirm(asker, "Use them for every new game?", "Enter for yes · n"):
                    rulebooks.make_default(name)
        return book

    def _begin(self, given: str | None, in_play: str) -> tuple[str, Rulebook]:
        saved = self._rulebooks.saved()
        own = (name for name in (in_play, self._rulebooks.default() or "") if person(name) in saved)
        usual = next(own, _USUAL_NAME)
        while True:
            name = given or ask(
                self._asker,
                "What do you call your game?",
                f"Enter {'changes' if person(usual) in saved else 'for'} {usual}"
                " · a name of your own, which heads the sheet",
                lambda line: self._rulebooks.free_name(line or usual),
                offers=[book.rules.name for book in saved.values()],
            )
            with suppress(Back):
                return name, saved.get(person(name)) or self._start()

    def _start(self) -> Rulebook:
        rulebooks = self._rulebooks
        book = ask(
            self._asker,
            "Which game is it like?",
            "Enter to find out by a few questions · a name, such as shanghai or uno · ? lists them",
            lambda line: rulebooks.named(line) if line else None,
            offers=rulebooks.names(),
            explain=lambda: catalogue_in_brief(rulebooks.catalogue()),
            preview=lambda book: rulebooks.describe(book.rules) if book else "",
            back=True,
        )
        try:
            book = book or nearest_preset(self._asker, rulebooks.presets())
        except Back:
            return self._start()
        tell(self._asker, f"Starting from {book.rules.title}.")
        # However many they are, a family is the right number for its own game.
        return replace(
            book, rules=replace(book.rules, min_players=MIN_PLAYERS, max_players=MAX_PLAYERS)
        )

    def _change_topics(self) -> bool:
        """False once nothing more is picked."""
        listed = topics.numbered(self._rules)
        tell(self._asker, "", _menu(self._rules, listed))
        picked = ask(
            self._asker,
            "Change which?",
            "Their numbers, such as 2 4 5 · Enter if all is right",
            partial(_picked, listed, self._asker.interactive),
            preview=lambda picked: ", ".join(topic.name for topic in picked),
        )
        points = list(dict.fromkeys(point for topic in picked for point in topic.points or [None]))
        at, step = 0, 1
        while 0 <= at < len(points):
            try:
                if (point := points[at]) is None:
                    self._change_deals()
                elif point.applies(self._rules):
                    self._change(point)
                else:
                    at += step  # onwards or back, as it was going
                    continue
                step = 1
            except Back:
                step = -1
            at += step
        return bool(picked)

    def _change(self, point: Point) -> None:
        def read(line: str) -> Rules | None:
            return _playable(point.change(self._rules, line)) if line else None

        def reading(rules: Rules | None) -> str:
            return point.now(rules or self._rules)

        while True:
            hint = f"Now: {point.now(self._rules)} · Enter keeps it, or type {point.examples}"
            rules = ask(self._asker, point.question, hint, read, preview=reading, back=True)
            self._rules = rules or self._rules
            if rules and point.examples != "y or n":
                tell(self._asker, say(f"  {point.now(rules)}"))
            if not (rules and point.repeats):
                return

    def _change_deals(self) -> None:
        skipping = f"Type {self._rules.unit} 3 or last to skip to one, or done to keep the rest."
        tell(self._asker, deals_table(self._rules), *own_limits_by_deal(self._rules), skipping)
        at: int | None = 0
        while at is not None:
            try:
                at = self._change_deal(at)
            except Back:
                if not at:
                    raise
                at -= 1

    def _change_deal(self, at: int) -> int | None:
        """The index of the deal to ask about next, if any."""
        rules, count = self._rules, len(self._rules.deals)

        def read(line: str) -> _DealsAnswer:
            said = line.lower()
            if said == "done" or (not said and at == count):
                return _DealsAnswer(rules, None)
            if said == "last":
                return _DealsAnswer(rules, count - 1)
            if named := re.fullmatch(r"(?:deal|contract) ?(\S+)", said):
                return _DealsAnswer(rules, answers.number(named[1], 1, count + 1) - 1)
            if not said:
                return _DealsAnswer(rules, at + 1)
            changed = _playable(changes.deal(at, rules, line))
            if said in changes.NO_MORE:
                return _DealsAnswer(changed, None)
            return _DealsAnswer(changed, at + len(answers.deals(line, rules)))

        def reading(answer: _DealsAnswer) -> str:
            if answer.next is None:
                return plural(len(answer.rules.deals), rules.unit)
            if answer.rules is rules:
                return f"On to {rules.unit} {answer.next + 1}"
            made = answer.rules.contracts()[at : answer.next]
            return "; ".join(f"{each.title}, {plural(each.cards, 'card')}" for each in made)

        enter = f"Enter keeps {rules.contract(at + 1).title}" if at < count else "Enter if no more"
        hint = f"{enter} · or type {_DEAL_EXAMPLES}" + " · end if no more" * (0 < at < count)
        question = f"{rules.unit.title()} {at + 1}?"
        answer = ask(self._asker, question, hint, read, preview=reading, back=True)
        if answer.rules is not rules:
            self._rules = answer.rules
            self._offer_endings(rules)
            tell(self._asker, say(f"  {reading(answer._replace(rules=self._rules))}"))
        return answer.next

    def _offer_endings(self, old: Rules) -> None:
        """Few think to repeat `whole hand`. A script has no answer ready, and is not asked."""
        for number, (was, now) in enumerate(zip(old.deals, self._rules.deals, strict=False), 1):
            if self._asker.interactive and was.ending != "normal" and now.ending == "normal":
                kept = changes.with_ending(self._rules, number, was.ending)
                question = f"Is {old.unit} {number} still laid down as a whole hand?"
                if not contradiction(kept) and confirm(self._asker, question, "Enter for yes · n"):
                    self._rules = kept

    def _counts_right(self) -> bool:
        rules, entry = self._rules.for_deal(1), self._rules.scheme.entry

        def read(line: str) -> bool | list[Card]:
            if line.lower() in ("", "y", "yes", "n", "no"):
                return yes_or_no(line or "y")
            counted(rules, cards := list(read_cards(line, rules.deck)))
            return cards

        typed = _NUMBERED_SAMPLE if rules.deck.is_numbered else _SAMPLE
        sample = read_keys(typed + " w" * has_jokers(rules), rules.deck)
        answer: bool | list[Card] = sample if entry.points and entry.cards else True
        while isinstance(answer, list):
            tell(self._asker, "", counted(rules, answer))
            hint = "Enter saves the rules · n to change the values · or type a hand of your own"
            answer = ask(self._asker, "Is that how you count it?", hint, read)
        if not answer:
            with suppress(Back):
                self._change(VALUES.points[0])
        return answer


def _playable(rules: Rules) -> Rules:
    if cause := contradiction(rules):
        raise answers.refusal(f"{cause} Change the answer, or first the rule that it breaks.")
    return rules


def _menu(rules: Rules, listed: dict[int, Topic]) -> ForWidth:
    digits = len(str(max(listed)))

    def fitted(width: int) -> list[Grid]:
        brief = {DEALS: topics.deals_in_brief} if width < _ROOMY else {}
        rows = [
            [say("", f"{n:>{digits}} {topic.name}"), say(brief.get(topic, topic.summary)(rules))]
            for n, topic in listed.items()
        ]
        return [Grid("Ll", [], rows, gap=1)]

    return ForWidth(fitted)


def _picked(listed: dict[int, Topic], interactive: bool, line: str) -> list[Topic]:
    """Numbers need no spaces between them, so 12 is two topics."""
    by_number = {str(number): topic for number, topic in listed.items()}
    by_name = {topic.name.lower(): topic for topic in listed.values()}
    # A script has an answer ready for each question, so its `all` never gains any.
    every = [topic for topic in listed.values() if interactive or topic not in topics.TOPICS[9:]]
    picked: list[Topic] = []
    for word in re.findall(
        r"1[01]|\d|[^\W\d]+", re.sub(r"^(?:no?|none|nope|done)$|\band\b", "", line.lower())
    ):
        found = [topic for name, topic in by_name.items() if name.startswith(word.rstrip("s"))]
        found = [by_number[word]] if word in by_number else found[:1] * (len(found) == 1)
        if not (found := every if word == "all" else found):
            numbers, guess = numbers_text(list(listed)), did_you_mean(word, by_name)
            raise answers.refusal(f"{quoted(word)} is not one of {numbers}, or all.{guess}")
        picked += found
    return list(dict.fromkeys(picked))

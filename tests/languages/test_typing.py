"""What is typed in Spanish and Tagalog is read as it is meant, or refused with both readings."""

import datetime as dt
import random
import re
from contextlib import suppress

import pytest

from scorekeeper import InputError, language, load_rules, referee
from scorekeeper.game.actions import Buy
from scorekeeper.language import speaking
from scorekeeper.rummy import vocabulary
from scorekeeper.rummy.cards import BOXED, STANDARD, possible_cards, show
from scorekeeper.rummy.hands import Held, read_hand, read_points
from scorekeeper.rummy.notation import from_stored, read_cards, read_keys, read_meld
from scorekeeper.talk.line import correction, understand, understand_from
from scorekeeper.talk.words import read_date, read_order, read_totals, split_names
from tests.scorer import ANA, BEN

each_language = pytest.mark.parametrize("code", language.codes()[1:])
TOPICS = (vocabulary.CARDS, vocabulary.TALK, vocabulary.OTHERS, vocabulary.DATES, vocabulary.WISHES)
LADDER = "ten-phases-boxed"

# A line at Ana's prompt, and the English that means the same.
SAME = {
    ("es", "contract"): {
        "un rey y dos cincos": "k 5 5",
        "tengo sota, dama y comodin": "j q w",
        "dos reyes de corazones y un 5 de oros": "kh kh 5d",
        "dos kaiseres y una quina": "k k q",
        "kaiser, jota, cuina y 7 de trebol": "k j q 7c",
        "un par de ases": "a a",
        "as": "ace",
        "a as": "a a",
        "as joker": "a w",
        "as ks": "as ks",
        "7co 7tr 7p 7d": "7h 7c 7s 7d",
        "dos tres cuatro": "2 3 4",
        "diez y cinco": "10 5",
        "un cinco": "five",
        "cinco": "5",
        "once": "11",
        "treinta y cinco": "35",
        "veintidos": "22",
        "ciento un puntos": "101",
        "25p": "25",
        "10pts": "10pts",
        "salí": "out",
        "me fui": "out",
        "has a king and a five": "k 5",
        "cerró ana y ben tiene 25": "ana=out ben=25",
        "cerré y ben 25": "ana=out ben=25",
        "10 cerró 25": "10 out 25",
        "compró Ben": "ben buy",
    },
    ("es", "points"): {
        "menos diez": "-10",
        "dos mil quinientos": "2500",
        "1.500 200 0": "1500 200 0",
    },
    ("es", LADDER): {
        "cinco rojo seis azul": "5r 6b",
        "dos cincos rojos y un salto": "5r 5r s",
        "un doce y no se bajó": "twelve missed",
        "se bajó Ben con 35": "ben 35 down",
    },
    ("tl", "contract"): {
        "k at q": "k q",
        "hari't reyna": "k q",
        "dalawang hari at apat na alas": "k k a a a a",
        "dalawang king ng puso": "kh kh",
        "isang sais": "six",
        "7t as": "7 10 as",
        "tatlumpu’t limang puntos": "35",
        "labinlima": "15",
        "isang daan at lima": "105",
        "trenta y singko": "35",
        "bente-singko": "25",
        "ubos na ako": "out",
        "ana k at ben kinse": "ana=k ben=15",
        "ubos si Ana, may 25 si Ben, si Cy ay 30": "ana=out ben=25 cy=30",
        "bumili si Ben": "ben buy",
    },
    ("tl", LADDER): {
        "dalawang pulang 5 at asul na 6": "5r 5r 6b",
        "dalawang red 5": "5r 5r",
        "hindi pa ako nakababa, 35": "35 missed",
        "nakababa si Ben 35": "ben 35 down",
    },
}
REFUSED = {
    ("es", "Ana Ben"): {
        "7c": '"7c" puede ser "7♥" o "7♣". Escribe "7co" o "7tr".',
        "7t kt": '"7tr" o "7 10"',
        "7p": '"7pts" o "7 picas"',
        "dos k": '"K K" o "2 K"',
        "dos seis": '"6 6" o "2 6"',
        "tres as": '"A A A" o "3 A"',
        "diez y seis": '"16" o "10 6"',
        "a joker": '"as joker" o "un joker"',
        "no cerró": '"no" no es una carta',
        "veinticinco de oros": "no es una carta",
        "rey de corazons": '¿Querías decir "corazones"?',
        "rey veinticinco": "mezcla el número 25",
    },
    ("es", "Ana Rey Oro Y Reinaldo"): {
        "rey 5": "`Ana=rey 5` o `Rey=5`",
        "reina 5": "`Ana=reina 5` o `Reinaldo=5`",
        "ana 10 rey 5": "`Rey=5` para su mano, o `10 k 5`",
        "ana 10 oro 5": "`Oro=5`",
        "ana 10 y 5": "`Y=5`",
    },
    ("tl", "Ana May Hari"): {
        "2 alas": '"A A" o "2 A"',
        "k at": '"a 10" o "k at q"',
        "may 25": "`Ana=may 25` o `May=25`",
        "hari 5": "`Ana=hari 5` o `Hari=5`",
    },
}


def cases(table):
    return [(*key, *case) for key, lines in table.items() for case in lines.items()]


def gist(meaning):
    if isinstance(meaning, Buy):
        return meaning
    return {seat: held._replace(hint="", or_cards=()) for seat, held in meaning.hands.items()}


@pytest.mark.parametrize(("code", "rules", "line", "english"), cases(SAME))
def test_a_line_means_what_its_english_does(scorer, code, rules, line, english):
    game = scorer.start(rules=rules).game
    meant = gist(understand_from(ANA, english, game))
    with speaking(code):
        assert gist(understand_from(ANA, line, game)) == meant


@pytest.mark.parametrize(("code", "names", "line", "message"), cases(REFUSED))
def test_two_meanings_are_refused_with_both(scorer, code, names, line, message):
    game = scorer.start(names).game
    with speaking(code), pytest.raises(InputError, match=re.escape(message)):
        understand_from(ANA, line, game)


@pytest.mark.parametrize(
    ("code", "line", "hands"),
    [
        ("es", "cerró Rey", {1: "out"}),
        ("es", "ana 10 rey 25 uno 30", {0: "10pts", 1: "25", 2: "30"}),
        ("es", "un rey y un 5", {0: "K 5"}),
        ("es", "Rey=rey 5", {1: "K 5"}),
        ("tl", "ubos May", {3: "out"}),
        ("tl", "si May may 25", {3: "25"}),
        ("tl", "ana 10 may 5", {0: "10pts", 3: "5pts"}),
    ],
)
def test_players_whose_names_are_words(scorer, code, line, hands):
    game = scorer.start("Ana Rey Uno May").game
    with speaking(code):
        read = understand_from(ANA, line, game).hands
    assert {seat: str(held) for seat, held in read.items()} == hands


def test_a_number_is_refused_where_its_card_is_worth_something_else():
    with speaking("es"), pytest.raises(InputError, match='12pts o "un 12"'):
        read_hand("doce", load_rules(LADDER))


def test_a_one_may_be_a_card_or_a_count():
    with speaking("es"), pytest.raises(InputError, match='"comodín" o "1 W"'):
        read_hand("1 comodín y 2 cincos", load_rules(LADDER))


@pytest.mark.parametrize(
    ("code", "lines"),
    [
        ("es", "35\nsí\n50\nno se bajó\ndeshacer\nrehacer\ncerré\ncorregir ana 40\nsalir\n5"),
        ("tl", "35\nnakababa\n50\nh\nbawiin\nibalik\nubos\nitama ana 40\nlabas\n5"),
    ],
)
def test_commands_and_answers_at_the_prompt(scorer, table, code, lines):
    scorer.start(rules=LADDER)
    table.ok(f"play --lang {code}", lines)
    assert scorer.totals == {"Ana": 40, "Ben": 50, "Cy": 0}
    assert scorer.made == {"Ana": 1, "Ben": 0, "Cy": 1}
    assert not scorer.game.open.hands


def test_commands_read_the_language_even_for_json(scorer, table):
    table.ok("new Ana Ben y Cy --lang es")
    table.json("score ana un rey y dos cincos --lang es")
    table.json("adjust si Ben bawas sampu --lang tl")
    assert scorer.totals == {"Ana": 20, "Ben": -10, "Cy": 0}
    assert table.json("count k at q --lang tl")["points"] == 20
    assert table.json("count k at q")["points"] == 45


def test_the_referee_reads_them_too():
    with speaking("es"):
        assert show(read_meld("as dos tres y cuatro de copas")) == "A♥ 2♥ 3♥ 4♥"
        assert show(read_meld("4p 5p comodín=6p")) == "4♠ 5♠ JK=6♠"
        assert referee.check("tres reyes / un trío de sietes")
        with pytest.raises(InputError, match="no es una carta"):
            referee.count("veinticinco")


def test_names_totals_and_dates():
    with speaking("es"):
        for names in ("Ana Ben y Cy", "Ana y Ben y Cy", "Ana, Ben y Cy"):
            assert split_names(names.split()) == ["Ana", "Ben", "Cy"]
        assert split_names(["Ana, Ben e Inés"]) == ["Ana", "Ben", "Inés"]
        assert split_names(["Ana,", "Y,", "Cy"]) == ["Ana", "Y", "Cy"]
        with pytest.raises(InputError, match="Ana, Y, Cy"):
            split_names(["Ana", "Y", "Cy"])
        assert read_order("yoli y ana", ["Ana", "Yoli"]) == [1, 0]
        assert read_totals("ana=ciento veinte y uno=1.500", 9999) == [("ana", 120), ("uno", 1500)]
        assert read_date("sábado 14 de marzo de 2026") == dt.date(2026, 3, 14)
    with speaking("tl"):
        assert read_totals("si Ana may 9 at Ana May bente", 99) == [("Ana", 9), ("Ana May", 20)]
        assert read_date("ika-14 ng Marso, 2026") == dt.date(2026, 3, 14)
        assert read_date("kahapon") == read_date("yesterday")


def test_a_correction_names_its_deal(scorer):
    game = scorer.start().deals((0, 25, 35), (48, 0, 12)).game
    with speaking("es"):
        fix = correction(["ben treinta en la ronda uno"], game, None)
    assert (fix.hands[BEN].points, fix.deal) == (30, 1)


@each_language
@pytest.mark.parametrize("deck", [STANDARD, BOXED], ids=lambda deck: deck.name)
def test_what_we_show_print_or_store_reads_back(code, deck):
    rules, chance = load_rules(LADDER if deck is BOXED else "contract"), random.Random(1)
    bare = [deck.card(rank) for rank in deck.labels]
    cards = bare * 3 + [card for each in bare for card in possible_cards(each)]
    for _ in range(400):
        held = Held(cards=tuple(chance.choices(cards, k=chance.randint(1, 3))))
        printed = str(held)
        with speaking(code):
            assert str(held) == printed
            assert read_hand(printed, rules).cards == held.cards
            assert tuple(read_cards(show(held.cards), deck)) == held.cards
    with speaking(code):
        assert show(from_stored("7C AS")) == show(read_keys("7C AS")) == "7♣ A♠"


@each_language
def test_each_word_has_a_meaning_that_is_known(code):
    with speaking(code):
        for topic in TOPICS:
            assert set() < set(vocabulary.table(topic)) <= set(topic.split())
        for number, words in vocabulary.table(vocabulary.NUMBERS).items():
            assert {read_points(word) for word in words} == {int(number)}
        assert {len(ways) for ways in vocabulary.table(vocabulary.TRAPS).values()} <= {2}


@each_language
@pytest.mark.parametrize("rules", ["contract", LADDER, "points"])
def test_any_words_give_a_result_or_a_refusal(scorer, code, rules):
    game, chance = scorer.start("Ana Rey May Y", rules).game, random.Random(24)
    others = "ana rey= May, y 0 1 2 7 10 25 a k t 7c kt 3p as w jk joker five red down ♥ 1.500 ² '"
    readers = (
        lambda line: understand_from(ANA, line, game),
        lambda line: understand(line.split(), game),
        lambda line: correction([line], game, None),
        lambda line: read_meld(line, game.rules.deck),
        lambda line: read_totals(line, 9999),
        lambda line: split_names(line.split()),
        read_date,
    )
    results = 0
    with speaking(code):
        pools = [list(vocabulary.index(topic)) for topic in (*TOPICS, vocabulary.NUMBERS)]
        pools += [others.split()] * 3
        for _ in range(300):
            words = (chance.choice(chance.choice(pools)) for _ in range(chance.randint(1, 6)))
            line = "".join(word + chance.choice([*"       ,-=/+", ""]) for word in words).strip()
            for read in readers:
                with suppress(InputError):
                    results += read(line) is not None
    assert results > 200


@pytest.mark.parametrize(
    ("code", "line", "command"),
    [
        ("es", "me equivoque", "undo"),
        ("es", "¿Quién va ganando?", "sheet"),
        ("es", "llegó la Fran", "join"),
        ("es", "Ben se retira", "leave"),
        ("es", "¿vale 2 3 mono 5 de corazones?", "check"),
        ("es", "compartir", "export"),
        ("es", "fin", "end"),
        ("tl", "nagkamali ako", "undo"),
        ("tl", "sasali si Fe", "join"),
        ("en", "who owes", "settle"),
    ],
)
def test_a_wish_at_the_prompt_is_pointed_to_its_command(trio, code, line, command):
    outcome = trio.run(f"play --lang {code}", line)
    assert (outcome.code, trio.game()["deals"]) == (2, [])
    assert f"`scorekeeper {command}" in outcome.err


def test_a_commands_help_at_the_prompt_is_in_the_language(trio):
    shown = trio.ok("play --lang es", "ayuda corregir")
    assert "Por ejemplo: `fix ben 20 --deal 2`." in shown and "Usage" not in shown

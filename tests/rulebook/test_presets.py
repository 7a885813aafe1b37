import re
from pathlib import Path

import pytest

from scorekeeper import check, load_rules, meld
from scorekeeper.rulebook import loader
from scorekeeper.rulebook.loader import load_rulebook, preset_names
from scorekeeper.rulebook.phrases import values
from scorekeeper.rulebook.playable import contradiction

PRESETS = preset_names()
STD7 = "33/ 3/4 /44 333/ 33/4 3/44 /444"

# From the sources: cards dealt, then set/run lengths by deal (in hexadecimal), then the points
# for one card of each rank and a joker.
FACTS = {
    "contract": ("10 10 10 10 12 12 12", STD7.replace("4", "3"), 114),
    "standard": ("10 10 10 12 12 12 12", STD7, 114),
    "liverpool": ("10 10 10 12 12 12 12", STD7, 114),
    "zioncheck": ("10 10 10 10 11 14", "33/ 3/4 /44 33/4 3/44 33/44", 110),
    "king": ("10 10 10 10", "3/4 333/ /44 33/4", 114),
    "continental": ("12 " * 7, STD7, 150),
    "shanghai": ("11 " * 7, STD7, 160),
    "shanghai-10": ("11 " * 10, "33/ 3/4 /44 333/ 3/7 33/5 /444 3/a 333/5 /555", 105),
    "progressive": ("6 7 8 9 10 11 12", STD7, 114),
    "progressive-15": (
        "11 " * 15,
        "33/ 3/4 44/ /44 33/4 4/5 55/ /55 3333/ /444 444/ /33333 33333/ 52/5 33/5",
        125,
    ),
    "carioca": ("11 11 11 11 11 11 12", STD7, 154),
    "carioca-chile": ("12 " * 9, f"{STD7} 3333/ /d", 154),
    "may-i": ("10 10 10 12 12 12 12", STD7, 124),
}
# Cards dealt, then set/run/flush lengths. Their whole games are in tests/game/.
WIDER = {
    "kalooki": ("9 10 11 12 12 13 14 15 16", "333 33/4 3/44 /444 3333 333/4 33/44 3/444 /4444"),
    "telefunken": ("11 " * 7, "3 33 4 44 5 55 3/7"),
    "three-thirteen": ("3 4 5 6 7 8 9 10 11 12 13", "- - - - - - - - - - -"),
    "frustration": ("13 " * 14, "333 3/4 33/4 44 /44 3333 3/7 444 /444 55 /55 44/4 4/44 3/9"),
    "ten-phases": ("10 " * 10, "33 3/4 4/4 /7 /8 /9 44 //7 52 53"),
    "ten-phases-boxed": ("10 " * 10, "33 3/4 4/4 /7 /8 /9 44 //7 52 53"),
}


# The kind, winner, target and number of deals. Their whole games are in tests/game/.
OPEN_ENDED = {
    "basic-rummy": "rummy highest 100 None",
    "gin": "rummy highest 100 None",
    "oklahoma-gin": "rummy highest 150 None",
    "crazy-eights": "cards highest 100 None",
    "pool-101": "cards last-left 101 None",
    "pool-201": "cards last-left 201 None",
    "kaluki-150": "cards last-left 151 None",
    "chinchon": "cards last-left 100 None",
    "yaniv": "cards last-left 201 None",
    "five-suits": "cards lowest None 11",
    "points": "points lowest None None",
    "points-high": "points highest None None",
    "rummy-500": "points highest 500 None",
    "canasta": "points highest 5000 None",
    "hand-and-foot": "points highest None 4",
    "ten-thousand": "points highest 10000 None",
    "tile-rummy": "points highest None None",
    "colour-eights": "points highest 500 None",
    "hearts": "points lowest 100 None",
    "twelve-card-golf": "points lowest 100 None",
    "golf": "points lowest None 9",
    "train-dominoes": "points lowest None 13",
}


def test_every_preset_can_be_played():
    assert [name for name in PRESETS if contradiction(load_rules(name))] == []


def test_each_preset_names_its_source():
    files = Path(loader.__file__).with_name("presets").iterdir()
    assert sorted(PRESETS) == sorted(file.stem for file in files)
    assert sorted(PRESETS) == sorted([*FACTS, *WIDER, *OPEN_ENDED])
    assert [name for name in PRESETS if not load_rulebook(name).source] == ["points", "points-high"]


@pytest.mark.parametrize("preset", OPEN_ENDED)
def test_an_open_ended_preset_is_explained_in_its_own_terms(table, preset):
    book = load_rulebook(preset)
    rules, lesson = book.rules, table.ok(f"rules {preset}")
    facts = f"{rules.kind} {rules.winner} {rules.target} {rules.scheme.end.length}"
    assert (facts, rules.min_players) == (OPEN_ENDED[preset], 2)
    assert book.notes.scoring
    assert book.notes.scoring in lesson
    foreign = {
        "rummy": "contract|buy|go down|wild",
        "cards": "contract|meld",
        "points": "contract|meld|deck|pack|(go|goes|going|gone|went) out",
    }[rules.kind]
    toml = table.ok(f"rules {preset} --toml") * (rules.kind != "rummy")
    assert not re.search(f"(?i){foreign}", lesson + toml)


@pytest.mark.parametrize(
    ("preset", "fact"),
    [
        ("gin", "2 players. The aim"),
        ("gin", "you may knock"),
        ("gin", "shutout: +100 to the only player who scored."),
        ("tile-rummy", "The others lose what they gave."),
        ("pool-101", "A hand counts as 80 at most."),
        ("yaniv", "100 becomes 50 and 200 becomes 100"),
        ("yaniv", "starts on the highest total still in"),
        ("canasta", "A latecomer starts on the lowest total"),
        ("five-suits", "Wild cards, by deal: 3, 4,"),
    ],
)
def test_the_explanation_states_the_scoring(table, preset, fact):
    assert fact in table.ok(f"rules {preset}")


@pytest.mark.parametrize("preset", WIDER)
def test_the_deals_of_a_wider_preset(preset):
    contracts = load_rules(preset).contracts()
    shapes = [
        "/".join("".join(map(str, kind)) for kind in (c.sets, c.runs, c.flushes)) for c in contracts
    ]
    assert " ".join(str(c.cards) for c in contracts) == WIDER[preset][0].strip()
    assert " ".join(shape.rstrip("/") or "-" for shape in shapes) == WIDER[preset][1]


@pytest.mark.parametrize("preset", FACTS)
def test_a_whole_game(table, preset):
    cards, contracts, suit_and_joker = FACTS[preset]
    table.ok(f"new Ana Ben Cy Dee --rules {preset}")
    for dealt, lengths in zip(cards.split(), contracts.split(), strict=True):
        deal = table.game()["deal"]
        contract = load_rules(preset).contract(deal["number"])
        shape = "/".join("".join(f"{n:x}" for n in kind) for kind in (contract.sets, contract.runs))
        assert (deal["cards"], shape) == (int(dealt), lengths)
        table.ok("score ana=out ben=a23456789tjqkw cy=k dee=20")
    deals = len(cards.split())
    assert table.totals() == {
        "Ana": 0,
        "Cy": 10 * deals,
        "Dee": 20 * deals,
        "Ben": suit_and_joker * deals,
    }
    assert (table.game()["winners"], table.game()["rules"]) == (["Ana"], preset)


@pytest.mark.parametrize("preset", [*FACTS, *WIDER])
def test_every_printed_example_passes_the_referee(table, preset):
    rules, lesson = load_rules(preset), table.ok(f"rules {preset}")
    for deal in range(1, len(rules.deals) + 1):
        example = re.search("For example: (.*)", table.ok(f"contract {deal} --rules {preset}"))[1]
        assert check(example, rules, deal)
        assert example in lesson
    kinds = [meld(cards, rules).melds[0].kind for cards in re.findall(r"such as (.*?)\.", lesson)]
    assert kinds == ["set", "run"]
    for heading in ("The deals", "A turn", "Melds", "Wild cards", "Points", "Winning"):
        assert f"\n{heading}\n" in lesson


@pytest.mark.parametrize(
    ("preset", "players", "decks", "jokers"),
    [
        ("standard", 3, 2, 2),
        ("standard", 5, 2, 4),
        ("zioncheck", 6, 3, 6),
        ("zioncheck", 9, 4, 8),
        ("king", 8, 2, 4),
        ("continental", 7, 4, 8),
        ("progressive", 4, 2, 1),
        ("progressive", 5, 3, 2),
        ("may-i", 5, 3, 6),
        ("shanghai", 12, 3, 6),
        ("kalooki", 5, 3, 8),
        ("kalooki", 8, 4, 10),
        ("telefunken", 6, 3, 6),
        ("three-thirteen", 2, 1, 0),
        ("three-thirteen", 5, 3, 0),
    ],
)
def test_the_pack(preset, players, decks, jokers):
    pack = load_rules(preset).pack(players)
    assert (pack.decks, pack.jokers) == (decks, jokers)


def test_values_are_grouped_for_reading():
    assert values(load_rules()) == [
        ("2 to 10", "its number"),
        ("J, Q, K", "10"),
        ("A, joker", "15"),
    ]
    assert values(load_rules("shanghai"))[:2] == [("2 to 7", "5"), ("8 to K", "10")]


def test_the_list_has_every_preset(table):
    assert [preset["name"] for preset in table.json("rules --list")["presets"]] == PRESETS
    assert re.search(r"shanghai +7 +11 +4 +high +JK +10/20/50 +2", table.ok("rules --list"))


def test_new_states_the_meld_rules_and_where_the_others_are(table, monkeypatch):
    shown = table.ok("new Ana Ben Cy")
    assert "Sets of 3 in different suits, runs of 3, ace low or high." in shown
    assert "rules --list" in shown
    monkeypatch.setenv("SCOREKEEPER_RULES", "King")
    assert table.game("new --again")["rules"] == "contract"
    assert table.game("new Ana Ben Cy")["rules"] == "king"
    assert table.ok("rules").startswith("King Rummy")
    assert '"shanghai"' in table.refused("new Ana Ben --rules shangai", "unknown-rules")


def test_a_lone_number_that_is_also_a_card_of_another_value_is_ambiguous(table):
    table.ok("new Ana Ben Cy --rules shanghai")
    assert "Type 7pts or 7h" in table.refused("score ben 7", "ambiguous-hand")
    assert table.totals("score ana=5 ben=7h")["Ben"] == 5
    assert "no hand is worth 33 here; for cards, type 3 3" in table.warnings("score cy 33")


def test_changing_the_rules_recounts_cards_and_keeps_points(trio):
    trio.ok("score ana=out ben=k 7 w cy=32")
    trio.ok("score ana=k q ben=out cy=8h")
    shown = trio.ok("edit --rules shanghai")
    assert "Ben, deal 1: K 7 JK = 65 (was 32)" in shown
    assert "Cy, deal 2: 8♥ = 10 (was 8)" in shown
    assert "Ana, deal" not in shown
    assert trio.totals() == {"Ana": 20, "Cy": 42, "Ben": 65}
    assert trio.totals("undo") == {"Ana": 20, "Ben": 32, "Cy": 40}


def test_rules_with_another_number_of_deals(finished):
    finished.refused("edit --rules king", "too-few-deals")
    assert finished.game("edit --rules shanghai-10")["deal"]["number"] == 8
    assert finished.game("edit --rules standard")["status"] == "finished"


def test_a_bonus_goes_to_the_current_deal_or_to_the_one_just_played(table):
    table.ok("new Ana Ben Cy --rules liverpool")
    table.deals((0, 20, 30))
    cut = {"player": "Ben", "points": -50, "why": "perfect-cut"}
    assert table.game("adjust ben Perfect Cut")["deals"][1]["adjustments"] == [cut]
    assert '"perfect-cut"' in table.refused("adjust ben perfct-cut", "unknown-bonus")

    table.ok("new Ana Ben Cy --rules shanghai-10")
    table.deals((0, 20, 30))
    assert table.game("adjust ana one-turn")["deals"][0]["adjustments"][0]["points"] == -25
    table.ok("score ben out")
    assert table.warnings("adjust ben one-turn") == table.warnings("adjust cy 5 --deal 1") == ""
    table.ok("undo")
    table.ok("undo")
    assert table.game("adjust ben one-turn-no-joker")["deals"][1]["adjustments"][0]["points"] == -50
    assert "did not" in table.warnings("adjust cy one-turn --deal 1")


def test_buys_are_counted_by_deal_and_warn_past_the_limit(table):
    table.ok("new Ana Ben Cy --rules shanghai")
    assert "Ben buys: 1 of 2" in table.ok("buy ben")
    assert table.warnings("buy ben") == ""
    assert "has now made 3" in table.warnings("buy ben")
    assert table.game()["deals"][0]["buys"] == {"Ben": 3}
    assert table.game("redeal")["deals"] == []
    table.ok("new Ana Ben Cy --rules progressive-15")
    assert "no buys" in table.warnings("buy ben")


def test_a_tie_for_first_can_go_to_whoever_won_more_deals(table):
    table.ok("new Ana Ben Cy Dee --rules carioca-chile")
    table.deals((0, 20, 50, 50), (20, 0, 50, 50), (20, 0, 50, 25), (20, 40, 0, 25))
    assert "having won more deals" in table.ok("end")
    assert table.places() == [(1, "Ben"), (2, "Ana"), (3, "Cy"), (3, "Dee")]


def test_gin_opens_with_its_bonuses_and_explains_its_joker(table):
    opening = " ".join(table.ok("new Ana Ben --rules gin").split())
    assert "Added at the end: game +100, shutout +100 and box +20." in opening
    assert "tables that add some" in table.ok("rules gin")
    assert "tables that add some" not in table.ok("rules shanghai")

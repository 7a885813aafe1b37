def test_the_log_tells_every_kind_of_step(table):
    table.ok("new Ana Ben Cy --rules shanghai-10")
    story = {
        "buy ben": "Ben buys in deal 1.",
        "redeal": "Deal 1 is cleared, to be dealt again.",
        "score ana=out ben=kh cy=20": "Ana, deal 1: out. Ben, deal 1: K♥ = 10. "
        "Cy, deal 1: 20 points.",
        "adjust ana one-turn --why wow": "Ana, deal 1: -25 (one-turn: wow).",
        "fix ana=15 cy=0": "Ana, deal 1: 15 points (was out). Cy, deal 1: 0 points (was 20).",
        "join Dee --after ana": "Dee joins from deal 2, after Ana. "
        "Dee is charged 10 for missing deal 1.",
        "leave cy": "Cy leaves.",
        "join CY --start 5": "Cy is back from deal 2. Cy is charged 5.",
        "rename dee Di": "Dee is now Di.",
        "edit --dealer di --decks 3": "Di deals deal 2. The pack has 3 decks.",
        "edit --jokers 1": "The pack has 3 decks and 1 joker.",
        "edit --decks 4": "The pack has 4 decks and 1 joker.",
        "edit --seats cy di ben ana": "The order of play is Cy, Di, Ben, Ana.",
        "edit --title Xmas --date 2025-12-25": "The title is Xmas. The date is 2025-12-25.",
        "edit --title ''": "The title is removed.",
        "edit --rules king": "The rules change from Ten-deal Shanghai to King Rummy.",
        "end": "The game ends after 1 deal.",
        "undo": "Took back: The game ends after 1 deal.",
        "redo": "Restored: The game ends after 1 deal.",
    }
    for line in story:
        table.ok(line)
    _, *steps = table.json("log")["log"]
    assert [step["text"] for step in steps] == list(story.values())
    assert not any(step["undone"] for step in steps)

"""How long `sheet` and `score` take, and how little a full store or a language adds."""

import sys
import tempfile
from pathlib import Path
from statistics import median

from measure import (
    command,
    fill_store,
    finish,
    peak_megabytes,
    report,
    restorer,
    rounds_ms,
    show_times,
)

with tempfile.TemporaryDirectory() as folder:
    one = fill_store(Path(folder, "one.json"), 1)
    many = fill_store(Path(folder, "many.json"), 1000)
    restore_one, restore_many = restorer(one), restorer(many)
    times = rounds_ms(
        {
            "baseline": ([sys.executable, Path(__file__).with_name("baseline.py")], None),
            "sheet": (command(one, "sheet"), restore_one),
            "score": (command(one, "score ben kq5"), restore_one),
            "score among 1,000": (command(many, "score ben kq5"), restore_many),
            "sheet in Spanish": (command(one, "--lang es sheet"), restore_one),
            "score in Spanish": (command(one, "--lang es score ben kq5"), restore_one),
        },
        rounds=60,
    )
    restore_many()
    show_times({name: median(taken) for name, taken in times.items()})
    for name, other, target in (
        ("sheet", "baseline", 1),
        ("score", "baseline", 1.1),
        ("score among 1,000", "score", 1.2),
        ("sheet in Spanish", "sheet", 1.05),
        ("score in Spanish", "score", 1.05),
    ):
        # Round by round, since the machine's speed drifts by more than these differ.
        ratios = (a / b for a, b in zip(times[name], times[other], strict=True))
        report(f"{name} / {other}", median(ratios), "x", target)
    report(
        "memory of score among 1,000 games",
        peak_megabytes(command(many, "score ben kq5")),
        " MB",
        100,
    )
finish()

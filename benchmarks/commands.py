"""How long `sheet` and `score` take, and how little a full store or a language adds."""

import sys
import tempfile
from pathlib import Path

from measure import (
    command,
    fill_store,
    finish,
    median_ms,
    peak_megabytes,
    report,
    restorer,
    show_times,
)

with tempfile.TemporaryDirectory() as folder:
    one = fill_store(Path(folder, "one.json"), 1)
    many = fill_store(Path(folder, "many.json"), 1000)
    restore_one, restore_many = restorer(one), restorer(many)
    times = median_ms(
        {
            "baseline": ([sys.executable, Path(__file__).with_name("baseline.py")], None),
            "sheet": (command(one, "sheet"), restore_one),
            "score": (command(one, "score ben kq5"), restore_one),
            "score among 1,000": (command(many, "score ben kq5"), restore_many),
            "sheet in Spanish": (command(one, "--lang es sheet"), restore_one),
            "score in Spanish": (command(one, "--lang es score ben kq5"), restore_one),
        },
        rounds=30,
    )
    restore_many()
    show_times(times)
    report("sheet / baseline", times["sheet"] / times["baseline"], "x", 1)
    report("score / baseline", times["score"] / times["baseline"], "x", 1.1)
    report("score among 1,000 games / score", times["score among 1,000"] / times["score"], "x", 1.2)
    for name in ("sheet", "score"):
        report(f"{name} in Spanish / {name}", times[f"{name} in Spanish"] / times[name], "x", 1.05)
    report(
        "memory of score among 1,000 games",
        peak_megabytes(command(many, "score ben kq5")),
        " MB",
        100,
    )
finish()

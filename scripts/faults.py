"""A long run of the store's fault test: `python -m scripts.faults [FAULTS [FIRST_SEED]]`."""

import os
import sys
import tempfile

from tests.store.faults import Evening

EACH = 25
faults, first = [*map(int, sys.argv[1:]), *[10_000, 0][len(sys.argv) - 1 :]]
failed, entries = [], 0
for seed in range(first, first + faults // EACH):
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SCOREKEEPER_DB"] = f"{folder}/games.json"
        evening = Evening(folder, seed)
        try:
            evening.run(EACH)
        except AssertionError as error:
            failed.append(seed)
            print(f"seed {seed}: {error!r}"[:400], flush=True)
        entries += len(evening.confirmed)
print(f"{faults:,} faults among {entries:,} confirmed entries; {len(failed)} evenings failed.")
sys.exit(bool(failed))

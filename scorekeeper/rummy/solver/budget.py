"""The limit on the work that one question may take."""

from scorekeeper.rummy.terms import too_many_ways

# Each part of the solver charges for its work at about the same rate, and these steps take about a
# second. They are counted and never timed, so that a busy machine gives the same answer.
MOST_STEPS = 2_800_000


class Budget:
    def __init__(self) -> None:
        self.spent = 0

    def spend(self, steps: int) -> None:
        self.spent += steps
        if self.spent > MOST_STEPS:
            raise too_many_ways()

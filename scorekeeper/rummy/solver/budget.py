"""The limit on the work that one question may take."""

from scorekeeper.rummy.terms import too_many_ways

# Each part of the solver charges about one step for a microsecond of its work. Steps are counted
# and never timed, so a hand gets the same answer on every machine.
MOST_STEPS = 2_500_000


class Budget:
    def __init__(self) -> None:
        self.spent = 0

    def spend(self, steps: int) -> None:
        self.spent += steps
        if self.exhausted:
            raise too_many_ways()

    @property
    def exhausted(self) -> bool:
        return self.spent > MOST_STEPS

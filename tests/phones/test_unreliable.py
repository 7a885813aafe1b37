import pytest

from tests.phones.unreliable import Evening


@pytest.mark.parametrize("seed", range(20))
def test_no_hand_is_lost_doubled_or_misplaced(store, seed):
    assert Evening(store, seed).run(moves=60) > 1

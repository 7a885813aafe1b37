import pytest

from tests.phones.mangled import Evening


@pytest.mark.parametrize("seed", range(2))
def test_a_mangled_request_is_answered_and_if_refused_changes_nothing(store, seed):
    answers = Evening(store, seed).run(150)
    assert {200, 400, 404, 409} <= {status for _, status in answers}

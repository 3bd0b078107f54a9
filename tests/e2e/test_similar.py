"""Similar programs in a served contest."""

from tests.similar_programs import program
from tests.space import SUM


def test_only_the_organiser_learns_of_similar_programs(space, server):
    space.problem(solutions={"sum.py": SUM})
    server.start()
    for name in ("ann", "bob"):
        assert server.judged(name, program(0))["verdict"] == "AC"
    (pair,) = space.data("report")["similar"]
    assert pair["contestants"] == ["ann", "bob"]
    organiser, _ = server.signed_in("organiser")
    assert '<mark class="match">' in organiser.get("/organiser/report").text
    assert "<mark" not in organiser.get("/organiser/report?contestant=ann").text
    contestant, _ = server.signed_in("ann")
    assert contestant.get("/organiser/report").status_code in (403, 404)

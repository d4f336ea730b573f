"""The default set-up, while students save and markers mark."""

import pytest

from tests.services.evening import Evening
from tests.services.processes import until
from tests.services.site import FAULTY, Site


@pytest.fixture(scope="module")
def site(tmp_path_factory, models):
    with Site(tmp_path_factory.mktemp("single"), **FAULTY) as site:
        site.server = site.start("serve", "--no-sample")
        yield site


def test_it_is_killed_mid_task_and_one_answer_makes_the_scorer_raise(site):
    with Evening(site) as evening:
        evening.planted.append("Stall until this process is killed.")
        until((site.folder / "stalled").exists, "the worker to reach that answer")
        evening.planted.append("Poison for the scorer.")
        evening.goes_on()
        site.server.kill()
        until(lambda: evening.ledger.errors, "someone to notice")
        site.server.start()
        evening.goes_on()
    assert [text for _, text in evening.settled()["failed"]] == ["Poison for the scorer."]
    assert "Poison" not in site.logs and "Outside contact" not in site.logs


def test_a_backup_made_in_use_is_consistent(site, tmp_path):
    with Evening(site) as evening:
        before = evening.ledger.copy()
        site.run("backup", tmp_path / "live.zip")
        evening.goes_on()
    assert not evening.ledger.errors
    with Site(tmp_path) as restored:
        restored.run("restore", "live.zip")
        assert before.missing_from(restored.call("work_of", evening.plan["assignment"])) == []

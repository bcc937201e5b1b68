"""Every file under tests/scenarios, in each of its wordings."""

from pathlib import Path

import pytest

from service.practice.rehearsal import report
from service.practice.scenario import read_scenario

FILES = sorted((Path(__file__).parents[1] / "scenarios").rglob("*.toml"))


def wordings(scenario):
    yield scenario
    for index, step in enumerate(scenario.step):
        for wording in step.also:
            variant = scenario.model_copy(deep=True)
            setattr(variant.step[index], "pm" if step.post is None else "post", wording)
            yield variant


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_scenario_plays_as_it_expects(path):
    for scenario in wordings(read_scenario(path)):
        played, public = report(scenario), ""
        for step, seen in zip(scenario.step, played["steps"], strict=True):
            public += seen["public"].casefold()
            assert seen["outcome"] == step.outcome, step
            for player, fields in step.expect.items():
                assert fields.items() <= seen["players"][player].items(), step
            assert not [secret for secret in step.secret if secret.casefold() in public]
        assert played["finished"] == scenario.result.get("finished", False)
        for prize, names in scenario.result.get("winners", {}).items():
            assert sorted(played["winners"][prize]) == sorted(names)
        assert played["dice_left"] == 0

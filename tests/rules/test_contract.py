import pytest

from service.rules.catalog import FETE, GAMES, stored_type
from service.rules.core.capabilities import Capability


@pytest.mark.parametrize("game", [*GAMES, FETE])
def test_a_game_that_writes_a_capabilitys_method_declares_it(game):
    """Or the core would never call it."""
    kind = stored_type(game)
    undeclared = [one for one in Capability.__subclasses__() if not issubclass(kind, one)]
    methods = [name for one in undeclared for name in vars(one) if not name.startswith("_")]
    assert [name for name in methods if hasattr(kind, name)] == []

import pytest


@pytest.mark.parametrize(("setting", "is_read_again"), [("", False), ("merge_window = 600", True)])
def test_a_post_is_read_again_while_a_reply_may_be_merged_into_it(world, setting, is_read_again):
    file = world.folder / "heraut.toml"
    file.write_text(file.read_text(encoding="utf-8") + setting, encoding="utf-8")
    world.open()
    world.wait(minutes=20)
    world.settle()
    world.post("Pipeau", "Quel beau temps")
    world.tick()
    world.wire.requests.clear()
    world.tick()
    assert any("viewtopic" in str(request.url) for request in world.wire.requests) is is_read_again

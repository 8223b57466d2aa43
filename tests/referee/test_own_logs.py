"""`check` reads what `play` writes, and holds a log to the dice that it shows."""

from pathlib import Path

import pytest

from solver import Rules, check, load

GAMES = [
    "goose",
    "goose --pick any",
    "goose --occupied swap",
    "oca",
    "road-safety",
    "tortoise-or-hare",
    "classic --either-way --optional-ladders",
    "classic --die 3d6 --pick one",
    "classic --die 2d6 --roll-again-on doubles --overshoot win --capture",
]


@pytest.mark.parametrize("form", ["--json", ""])
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_a_played_game_agrees_with_its_rules(cli, game, form):
    for seed in range(4):
        Path("game.log").write_text(cli(f"play {game} --seed {seed} {form}").out, "utf-8")
        checked = cli(f"check {game} --log game.log")
        assert checked.status == 0, checked


@pytest.mark.parametrize("order", [1, -1])
def test_the_dice_count_before_their_total_in_any_order(order):
    move = dict([("player", 1), ("roll", 9), ("dice", [3, 6]), ("to", 53)][::order])
    assert check(load("goose"), log=[move]).expected == 26


@pytest.mark.parametrize(
    ("die", "dice", "agrees"),
    [("3d6", "2+3+5", True), ("2d6", "4+6=10", True), ("2d6", "3+7", False), ("d10", "4+6", False)],
)
def test_dice_must_be_ones_that_can_be_thrown(die, dice, agrees):
    log = [f"Ann rolled {dice} and moved from 0 to 10"]
    assert check(load("classic"), Rules(die=die), log=log).agrees == agrees

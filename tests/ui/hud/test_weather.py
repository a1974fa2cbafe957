import pytest

from game.core.rules.campaign import WEATHERS, Sky
from game.core.sim.view import view_of
from game.ui.graphics.words import percentages
from game.ui.hud.announcement import dawn_news
from game.ui.hud.weather import tactics
from game.ui.scenes.match import MatchScene
from game.ui.scenes.session import Setup
from tests.core.sim.scenes import scene


@pytest.mark.parametrize("weather", [name for name in WEATHERS if name != "cloudy"])
def test_each_weather_but_cloud_favours_a_tactic_and_spoils_one(weather):
    view = view_of(scene(weather=weather))
    favoured, spoilt = tactics(view)
    assert f"favours {favoured[0]}; it spoils {spoilt[0]}." in dawn_news(view)[1][1]


@pytest.mark.parametrize("figure", [name for name in Sky.__struct_fields__ if name != "band"])
def test_each_figure_of_a_sky_is_told_from_the_rules(figure):
    assert tactics(view_of(scene())) == ([], [])
    assert tactics(view_of(scene({f"weather.cloudy.{figure}": 0.5}))) != ([], [])


def test_a_price_that_is_turned_round_is_told_the_other_way():
    cheap, dear = (view_of(scene({"weather.cloudy.move_price": x})) for x in (0.5, 2))
    assert tactics(cheap) == tactics(dear)[::-1] == (["shield moves"], [])


def test_no_chance_is_written_as_a_certainty():
    assert percentages({"hot": 0.001, "sunny": 0.999, "rainy": 0}) == {"sunny": "99%"}
    assert percentages({"sunny": 1, "rainy": 0}) == {"sunny": "100%"}


def test_the_strip_forecasts_only_days_that_will_come(driver):
    world = driver.open(MatchScene, Setup(seed=1)).world
    chances = [text for day in view_of(world).forecast for text in percentages(day).values()]
    assert {"Day 2", "Day 3", *chances} <= driver.read().keys()
    world.day = last = world.rules.match.days
    assert f"Day {last + 1}" not in driver.read()

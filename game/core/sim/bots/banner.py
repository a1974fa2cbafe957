"""Where to plant the banner: across the path of the warband that the captain is not fighting."""

from collections import defaultdict

from game.core.sim.bots.skill import Skill
from game.core.sim.view import Agent, View

REPLANT_BEYOND = 90  # px
MARCH, HEAD_START = 94, 1  # px/s of a raid; seconds for the guards to form up
PATROL = 80  # px/s
COMPANY = 3
SAFE_FROM_STALKERS = 240  # px
SAFE_FROM_BOLTS = 1.6  # of a bolt's radius


def banner_place(view: View, skill: Skill, quarry: Agent | None) -> complex | None:
    """None leaves it where it is."""
    bands, stormy = warbands(view), skill.weather and view.sky.lightning
    if not (bands or stormy) or view.banner_wait:
        return None
    if stormy:
        place = _lightning_rod(view, bands)
    else:
        others = [band for key, band in bands.items() if not quarry or key != quarry.warband]
        band = max(others or bands.values(), key=lambda band: danger(view, band))
        place = _ambush(view, centre(band), view.sky.offroad_speed if skill.weather else 1)
    if view.banner is not None and abs(view.banner - place) <= REPLANT_BEYOND:
        place = view.banner
    if skill.answers:
        place = _safe_from_stalkers(view, place)
    return None if place == view.banner else place


def warbands(view: View) -> dict[int, list[Agent]]:
    bands = defaultdict(list)
    for monster in view.monsters:
        if not monster.fleeing:
            bands[monster.warband].append(monster)
    return bands


def centre(band: list[Agent]) -> complex:
    return sum(monster.position for monster in band) / len(band)


def danger(view: View, band: list[Agent]) -> float:
    """Its strength, which counts for more as it nears the gate."""
    gate = view.gate.position if view.gate else view.here
    return sum(monster.traits.strength for monster in band) / (abs(centre(band) - gate) + 100)


def _safe_from_stalkers(view: View, place: complex) -> complex:
    """The place itself or, if a stalker is closing on it, the nearest safe one on a road."""
    stalkers = [each.position for each in view.monsters if _tears_banners(view, each)]
    points = (place, *(point for raid in view.raids for point in raid.points))
    safe = (x for x in points if all(abs(each - x) > SAFE_FROM_STALKERS for each in stalkers))
    return min(safe, key=lambda point: abs(point - place), default=place)


def _tears_banners(view: View, monster: Agent) -> bool:
    actions = view.rules.roles[monster.traits.role].actions.values()
    return any(action.effect == "topple" for action in actions)


def _ambush(view: View, band: complex, mud: float) -> complex:
    """The first place on the band's road that a company can reach before it does."""
    guards = view.guards
    if not (guards and view.raids):
        return band
    road = min(
        (raid.points for raid in view.raids), key=lambda road: min(abs(p - band) for p in road)
    )
    first = min(range(len(road)), key=lambda place: abs(road[place] - band))
    if abs(road[first] - band) > view.rules.company.radius or road[first] == road[-1]:
        return band
    pace = min(guards[0].traits.speed, PATROL) * view.rules.company.pace * mud
    for point in road[first::2]:
        walk = sorted(abs(guard.position - point) for guard in guards)[:COMPANY][-1]
        if walk / pace + HEAD_START < abs(point - band) / MARCH or walk < view.rules.company.radius:
            return point
    return road[-1]


def _lightning_rod(view: View, bands: dict[int, list[Agent]]) -> complex:
    """Where the bolt will find the most monsters and no friends; else out of everyone's way."""
    friends = [view.here, *(guard.position for guard in view.guards)]
    lead = MARCH * view.rules.weather.lightning_warning
    margin = SAFE_FROM_BOLTS * view.rules.weather.lightning_radius
    for band in sorted(bands.values(), key=len, reverse=True):
        at = centre(band) + lead * sum(monster.facing for monster in band) / len(band)
        if all(abs(friend - at) > margin for friend in friends):
            return at
    # The guards follow it, so it waits behind the village, in the corner that they are far from.
    corners = (complex(x, y) for x in (0, view.arena.width) for y in (0, view.arena.height))
    gate = view.gate.position if view.gate else view.here
    behind = sorted(corners, key=lambda corner: abs(corner - gate))[:2]
    return max(behind, key=lambda corner: min(abs(friend - corner) for friend in friends))

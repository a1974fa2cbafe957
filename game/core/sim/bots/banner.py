"""Where to plant the banner."""

from game.core.sim.view import View

BANNER_APART, BANNER_FIGHT = 300, 150  # px from the last banner, and from the quarry
VILLAGE_RADIUS, VILLAGE_FOLK = 250, 3


def wants_banner(view: View, quarry_gap: float) -> bool:
    """In a fight among villagers, and not where the banner already stands."""
    if quarry_gap >= BANNER_FIGHT or (view.banner and view.distance(view.banner) <= BANNER_APART):
        return False
    return sum(view.distance(each) < VILLAGE_RADIUS for each in view.villagers) >= VILLAGE_FOLK

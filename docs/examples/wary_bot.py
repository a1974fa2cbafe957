from game.core.sim.commands import Command


class Bot:
    def __init__(self, rng):
        self.rng = rng

    def __call__(self, view):
        return parry(view) or fetch_shield(view) or hunt(view) or go_home(view)


def parry(view):
    """A shield raised at the last moment staggers the attacker."""
    for monster in view.monsters:
        if view.shield and monster.blow and monster.blow.lands_in < 0.2:
            return Command(aim=monster.position - view.here, block=True)
    return None


def fetch_shield(view):
    if view.shield or not view.dropped_shields:
        return None
    shield = min(view.dropped_shields, key=view.distance)
    return Command(move=view.towards(shield), take=view.shield_in_reach == shield)


def hunt(view):
    """Monsters near the villagers matter most, and the ram, which never flees, above all."""
    foes = [monster for monster in view.monsters if not monster.fleeing]
    if not foes:
        return None

    def cost(foe):
        to_village = min(abs(foe.position - each.position) for each in view.villagers)
        return view.distance(foe) + 0.7 * to_village - 600 * foe.traits.fearless

    foe = min(foes, key=cost)
    in_reach = view.distance(foe) < view.reach(foe)
    return Command(
        move=0 if in_reach else view.towards(foe),
        aim=foe.position - view.here,
        strike=in_reach,
        dash=view.distance(foe) > 200,
    )


def go_home(view):
    """Waits where today's road meets the village, and keeps the council's first card."""
    post = view.raids[0].points[-1] if view.raids else view.here
    return Command(move=view.towards(post), choose=0 if view.offer else None)

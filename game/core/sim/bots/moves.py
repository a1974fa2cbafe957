"""When a shield's move is worth its price, and which way to face for it."""

import cmath
import math

from game.core.sim.bots.skill import Skill
from game.core.sim.view import View

WORTH = 3  # the strength that a move must reach, at its usual price
CHARGE_WIDTH, CLOSE = 50, 75  # px


def aim_move(view: View, skill: Skill) -> complex | None:
    """None keeps the durability."""
    shield, here = view.shield, view.here
    if not (shield and view.can_use_shield):
        return None
    move = view.rules.moves.of(shield.move)
    reach = {
        "charge": view.rules.captain.dash_speed * move.seconds,
        "riposte": CLOSE,
        "plant": CLOSE,
    }.get(shield.move, move.reach)
    near = [each for each in view.monsters if not each.fleeing and view.distance(each) < reach]
    if not near:
        return None
    aim = min(near, key=view.distance).position - here or 1
    if shield.move == "charge":
        near = [x for x in near if abs(((x.position - here) * abs(aim) / aim).imag) < CHARGE_WIDTH]
    elif shield.move == "dazzle":
        half = math.radians(move.arc / 2)
        near = [x for x in near if abs(cmath.phase((x.position - here) / aim)) < half]
    wanted = WORTH * (view.sky.move_price if skill.weather else 1)
    reached = sum(each.traits.strength for each in near if not each.staggered)
    return aim if reached >= wanted else None

"""All that a player may know at one moment, in a player's terms. The HUD and the bots read it.

It holds no secret and no way back to the world, and nothing in it can be changed. Positions and
directions are complex numbers, x + iy, in pixels; times are seconds.
"""

from game.core.sim.view.things import Agent, Blow, Day, Road, Shield
from game.core.sim.view.view import View
from game.core.sim.view.viewing import view_of

__all__ = ["Agent", "Blow", "Day", "Road", "Shield", "View", "view_of"]

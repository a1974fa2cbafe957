from dataclasses import replace

from game.core.sim.bots import Veteran


class Bot(Veteran):
    skill = replace(Veteran.skill, reaction=0.1, parries=True)

    def choose_quarry(self, view):
        chiefs = [each for each in view.monsters if each.traits.leader and not each.fleeing]
        return min(chiefs, key=view.distance) if chiefs else super().choose_quarry(view)

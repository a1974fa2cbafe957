from game.core.sim.commands import Command


class Bot:
    def __init__(self, rng):
        self.rng = rng

    def __call__(self, view):
        if not view.monsters:
            return Command()
        foe = min(view.monsters, key=view.distance)
        return Command(move=view.towards(foe), aim=foe.position - view.here, strike=True)

"""A pygame loop of one's own that borrows three mechanics. Lead the wolf with the mouse.

Influence says where the wolf is felt, utility weighs that against the grass, and paths get each
sheep there. Run it from the project's folder: python -m docs.examples.borrow
"""

import numpy as np
import pygame
from pygame import FRect, Rect, Vector2

from game.core.mechanics.influence import InfluenceGrid
from game.core.mechanics.navigation import Navigator
from game.core.mechanics.utility import Curve, pick, score

FIELD = Rect(0, 0, 640, 480)
WALLS = [Rect(304, 0, 32, 224), Rect(304, 256, 32, 224), Rect(96, 224, 128, 32)]  # a 32 px door
GRASS = [(80, 80), (80, 400), (560, 80), (560, 400)]
SHEEP = FRect(-16, -16, 32, 32)  # round its own centre, so paths are those of the centre
SPEED = 3  # pixels a frame

navigator = Navigator(FIELD, WALLS, body=SHEEP)
grid = InfluenceGrid.from_obstacles(FIELD, WALLS, cell_size=16, reach=16)
safe = Curve("logistic", low=0, high=0.6, falling=True, steepness=6)
near = Curve("linear", low=0, high=800, falling=True)
rng = np.random.default_rng(1)


class Sheep:
    def __init__(self, position):
        self.position, self.patch, self.path = Vector2(position), None, []

    def think(self, danger):
        """Choose a patch of grass: safety counts for three times as much as nearness."""
        threats = danger[tuple(grid.cells_at(GRASS).T)]
        distances = [self.position.distance_to(patch) for patch in GRASS]
        satisfactions = np.column_stack([safe(threats), near(distances)])
        current = [patch == self.patch for patch in GRASS]  # a bonus, so that it does not dither
        self.patch = GRASS[pick(score([3, 1], satisfactions, current=current, bonus=0.1), rng)]
        path = navigator.path(self.position, self.patch)
        self.path = [] if path is None else path[1:].tolist()

    def walk(self):
        if self.path:
            self.position.move_towards_ip(self.path[0], SPEED)
            if self.position == self.path[0]:
                self.position.update(self.path.pop(0))


def draw(screen, danger, flock, wolf):
    heat = np.array([52, 84, 48]) + danger.T[..., None] * [170, -40, -10]
    screen.blit(pygame.transform.scale(pygame.surfarray.make_surface(heat), FIELD.size))
    for wall in WALLS:
        pygame.draw.rect(screen, "gray55", wall)
    for patch in GRASS:
        pygame.draw.circle(screen, "chartreuse3", patch, 28)
    for sheep in flock:
        if sheep.path:
            pygame.draw.lines(screen, "white", False, [sheep.position, *sheep.path])
        pygame.draw.rect(screen, "ivory", SHEEP.move(sheep.position), border_radius=8)
    pygame.draw.circle(screen, "black", wolf, 12)


def main():
    pygame.init()
    screen, clock = pygame.display.set_mode(FIELD.size), pygame.Clock()
    flock = [Sheep((150, 120)), Sheep((200, 380)), Sheep((480, 200))]
    frame = 0
    while not any(event.type == pygame.QUIT for event in pygame.event.get()):
        wolf = pygame.mouse.get_pos()
        danger = grid.spread(grid.cells_at([wolf]), [1.0])
        for sheep in flock:
            if frame % 15 == 0:
                sheep.think(danger)
            sheep.walk()
        draw(screen, danger, flock, wolf)
        pygame.display.flip()
        clock.tick(60)
        frame += 1


if __name__ == "__main__":
    main()

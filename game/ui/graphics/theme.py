"""The interface's colours and sizes: parchment and gold on dark walnut.

Sizes are interface units. A 16:9 window is 1280×720 units whatever its pixels, and
1024×576 at the largest interface scale: every layout has to fit that.
"""

import pygame

Colour = tuple[int, int, int] | tuple[int, int, int, int]

DESIGN_SIZE = (1280, 720)

INK = (30, 21, 22)
PANEL = (50, 37, 36)
GLASS = (34, 25, 27, 222)  # a panel over the play
WELL = (33, 24, 25)  # sunk into a panel: fields, lists, plots, empty bars
RAISED = (88, 64, 52)
RAISED_LIT = (116, 85, 63)
EDGE = (132, 100, 68)

TEXT = (248, 236, 208)
MUTED = (196, 174, 144)
FAINT = (138, 118, 100)
GOLD = (244, 190, 78)
GOLD_LIT = (255, 216, 122)

GOOD = (140, 208, 140)
BAD = (244, 116, 96)
DEFENDER = (112, 184, 240)
MONSTER = (240, 134, 70)
HEALTH = (226, 84, 80)
STAMINA = (150, 200, 96)
RESULT_COLOURS = {"win": GOOD, "draw": MUTED, "loss": BAD}

TINY, SMALL, BODY, LARGE, HEADING = 12, 14, 17, 22, 34  # text
LINE = 1.35  # line height over text size

ROW = 40  # a widget's usual height
GAP = 8
PAD = 20
RADIUS = 8


def blend(colour: Colour, share: float, under: Colour = WELL) -> Colour:
    """The colour at that opacity over another."""
    mixed = pygame.Color(under).lerp(colour, share)
    return mixed.r, mixed.g, mixed.b

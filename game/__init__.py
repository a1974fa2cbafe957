"""Shieldfall: a top-down arena game and sandbox in which the maths is the game."""

__version__ = "0.1.0"

"""Buttons, sliders, lists and text fields, and the focus ring that they share."""

from game.ui.widgets.ui import Ui

__all__ = ["Ui"]

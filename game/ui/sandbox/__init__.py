"""The sandbox: a world to edit and rewind, every rule as a control, and the exhibits."""

from game.ui.sandbox.menu import ExhibitsScene
from game.ui.sandbox.scene import SandboxScene, watch

__all__ = ["ExhibitsScene", "SandboxScene", "watch"]

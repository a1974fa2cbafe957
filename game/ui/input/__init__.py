"""Keyboard, mouse and gamepads: as commands for the captain, and as gestures for menus."""

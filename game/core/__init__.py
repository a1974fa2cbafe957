"""The game's logic: no pygame, no files, no clock, no global state."""

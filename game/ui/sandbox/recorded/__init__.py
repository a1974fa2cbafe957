"""Recordings in the sandbox: the tab beside one that is open, and saving a scene."""

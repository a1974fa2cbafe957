"""The ten overlays that come with the game, one to a file."""

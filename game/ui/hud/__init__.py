"""What the player is told during play: the strip along the top, and the lines over the field."""

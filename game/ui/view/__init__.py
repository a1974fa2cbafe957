"""All that is drawn in the world."""

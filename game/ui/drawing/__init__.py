"""All that is drawn in the world, and the camera that looks at it."""

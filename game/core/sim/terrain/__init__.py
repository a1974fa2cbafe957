"""An arena, and all that follows from its shape."""

"""All of pygame: the loop, scenes, input, drawing, overlays and sound."""

"""The world, one file for each system, and the step that orders them."""

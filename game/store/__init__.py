"""All that touches the disk: rules, arenas, the ladder, settings and assets."""

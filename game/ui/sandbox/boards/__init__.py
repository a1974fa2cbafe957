"""What is shown beside the world: an agent's history, and the exhibits' boards and signs."""

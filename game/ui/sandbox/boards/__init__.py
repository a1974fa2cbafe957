"""What two exhibits show beside the world: a tree to edit, and a league of hidden skill."""

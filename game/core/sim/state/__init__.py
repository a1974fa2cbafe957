"""The plain data of a world, and the general functions over it."""

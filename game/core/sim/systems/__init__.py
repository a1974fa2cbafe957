"""One file for each system. A system is a function of the world, over whole columns."""

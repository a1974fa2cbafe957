"""The council's screen, and the faces of its cards."""

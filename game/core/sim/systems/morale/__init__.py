"""What frightens monsters, when they break, and what follows."""

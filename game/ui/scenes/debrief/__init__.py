"""What the result screen teaches: four panels on the match, and one thing to try next."""

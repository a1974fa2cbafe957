"""What the result screen teaches: the story of the match, four panels, and what to try next."""

"""Many headless matches: sweeps and the league."""

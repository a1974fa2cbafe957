"""From what an agent notices to the route that it takes."""

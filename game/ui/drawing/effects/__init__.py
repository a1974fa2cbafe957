"""What the step's events look like: sparks, numbers, callouts and shake."""

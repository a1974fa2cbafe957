"""The panel beside the field, and its tabs. The Rules tab has a folder of its own."""

"""What every screen draws with: the canvas, colours, text and sprites."""

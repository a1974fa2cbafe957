"""The rules as controls: the book that holds them, the search, sliders, curves and saving."""

"""The rules as controls: the search, sliders, curves and saving."""

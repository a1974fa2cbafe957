"""Small cached pictures, and the poses and SVG shapes that they are made from."""

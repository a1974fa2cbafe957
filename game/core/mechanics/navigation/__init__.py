"""Exact shortest paths round polygons, for a point, a circle or a convex polygon.

In reading order:

    space      grow the obstacles by the body; what is left is free space
    boundary   its corners, and the barriers that a walk may not cross
    sight      whether straight walks are free, and which corners a point sees
    visibility which corners see each other
    graph      the shortest ways through those corners; `table` works them all out at once
    planner    joins each start and goal to that graph
    navigator  the public class

`grid` and `regions` find things by place, `checks` refuses nonsense, and `arrays` holds the tools.
"""

from .navigator import Navigator

__all__ = ["Navigator"]

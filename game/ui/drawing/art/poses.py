"""How a figure's parts move in each frame of what it does, and the stamps that result."""

import math
from typing import NamedTuple

from game.ui.drawing.art import svg
from game.ui.drawing.art.palette import SHADOW
from game.ui.drawing.art.stamps import Stamp, cached, stamp
from game.ui.graphics.sprites import CRACKS, artwork


class Pose(NamedTuple):
    lean: float = 0  # degrees, forwards
    hop: float = 0  # as a share of its height
    squash: float = 1
    stride: float = 0  # from -1 to 1
    lift: float = 0  # of the front foot if positive, else of the back
    arm: float = 0  # degrees, forwards
    afraid: bool = False
    cracks: int = 0
    blade: str = "solid"  # the part that shows what the next blow will be


def _gait(frames: int, lean: float, hop: float, afraid: bool = False) -> list[Pose]:
    turns = [math.tau * frame / frames for frame in range(frames)]
    return [
        Pose(
            lean=lean + 2.5 * math.sin(turn),
            hop=hop * math.cos(turn) ** 2,
            squash=0.97 + 0.05 * math.cos(turn) ** 2,
            stride=math.sin(turn),
            lift=math.cos(turn),
            arm=10 * math.sin(turn),
            afraid=afraid,
        )
        for turn in turns
    ]


CHEST = -20j  # from the feet
VANISH = "scale(0.001)"
STRIDE_FRAMES = 8
ACTS = {
    "stand": [Pose(), Pose(squash=0.965, arm=4)],
    "walk": _gait(STRIDE_FRAMES, lean=4, hop=0.04),
    "flee": _gait(STRIDE_FRAMES, lean=13, hop=0.09, afraid=True),
    "wind up": [Pose(-5, arm=-25), Pose(-11, squash=0.95, arm=-50), Pose(-16, 0, 0.9, -1, arm=-64)],
    "strike": [Pose(18, stride=1, arm=95), Pose(9, stride=0.6, arm=65)],
    "flinch": [Pose(-15, squash=0.88, arm=-20, afraid=True)],
    "stagger": [Pose(lean, squash=0.93, arm=75, afraid=True) for lean in (-12, -4, 6, -4)],
    "guard": [Pose(7, squash=0.93, stride=0.8, arm=20)],
    "dash": [Pose(26, 0.05, stride=1, arm=40)],
    "crack": [Pose(cracks=count) for count in range(len(CRACKS) + 1)],
}
POSES = [pose for frames in ACTS.values() for pose in frames]
FIRST = {act: sum(map(len, list(ACTS.values())[:place])) for place, act in enumerate(ACTS)}
"""Where each act's frames begin in POSES."""


def stature(name: str) -> float:
    """From a figure's feet to the top of its picture, in world units."""
    return -artwork(name).box.top


@cached
def figure(
    name: str, pose: Pose, scale: float, left: bool = False, pallor: float = 0, shadow: float = 0
) -> Stamp:
    """`shadow` is the radius of the shadow at its feet, and `pallor` how white it is, up to 1."""
    if left:
        return figure(name, pose, scale, False, pallor, shadow).mirrored()
    if pallor:
        return figure(name, pose, scale, False, 0, shadow).paled(pallor)
    art = artwork(name).showing([*CRACKS[: pose.cracks], *["fright"] * pose.afraid, pose.blade])
    markup, box = art.moving(_transforms(pose))
    body = f"translate(0 {-pose.hop * box.h:.1f}) rotate({pose.lean:.1f})"
    body += f" scale({2 - pose.squash:.3f} {pose.squash:.3f})"
    shade = svg.fill(svg.oval(1, shadow * 1.25, shadow * 0.5), SHADOW, 0.3) if shadow else ""
    markup = f'{shade}<g transform="{body}">{markup}</g>'
    reach = max(box.size) * (0.72 + abs(pose.lean) / 120 + pose.hop)
    return stamp(markup, reach, scale, complex(*box.center))


def _transforms(pose: Pose) -> dict[str, str]:
    running = pose.afraid and pose.lean > 10  # and so has dropped its weapon
    raised = min(pose.arm + 10, 0) * 0.42  # drawn back overhead, clear of the face
    return {
        "leg-front": f"translate({4 * pose.stride:.1f} {-3 * max(pose.lift, 0):.1f})",
        "leg-back": f"translate({-4 * pose.stride:.1f} {3 * min(pose.lift, 0):.1f})",
        "arm": VANISH if running else f"translate(0 {raised:.1f}) rotate({pose.arm:.1f})",
        "log": f"translate({-pose.arm / 8:.1f} 0)",
        "bow": VANISH if running else f"translate({abs(pose.arm) / 25:.1f} 0)",
        "head": f"translate({pose.arm / 30:.1f} {abs(pose.arm) / 25:.1f})",
        "cape": f"skewY({2.5 * pose.lift:.1f})",
        "cloth": f"skewY({7 * pose.lift:.1f}) scale({1 - 0.07 * pose.stride:.2f} 1)",
    }

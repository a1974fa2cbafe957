"""The banner's words on the field: who would come, why not, and what the company is worth."""

import math

from pygame import FRect

from game.core.sim.clock import THINK_TICKS, ticks
from game.core.sim.explain.muster import Muster, muster
from game.core.sim.state.world import World
from game.core.sim.view import View
from game.ui.drawing.camera import Camera, xy
from game.ui.graphics import theme
from game.ui.graphics.canvas import Canvas
from game.ui.graphics.theme import Colour
from game.ui.graphics.words import counted, short, spaced
from game.ui.hud.hand import corner_width
from game.ui.input.banner import BannerAim, good_spots
from game.ui.input.controls import Controls

_EXCUSES_STAY = ticks(2.5)  # after planting
_FIGHT = 150  # with a monster this near the banner, the company's tag would hide the fight
_MUSTER_TICKS = 4  # between two musters, while the pointer moves


class BannerSigns:
    """Keeps the latest muster, which is too costly to make for each frame."""

    def __init__(self) -> None:
        self.aimed: Muster | None = None
        self._last: Muster | None = None
        self._tick = 0
        self._at = 0j

    def aim_at(self, world: World, at: complex | None) -> None:
        """Call it once a tick."""
        if at is None:
            self.aimed = None
            return
        age = world.tick - self._tick
        if not self.aimed or not 0 <= age < (2 * THINK_TICKS if at == self._at else _MUSTER_TICKS):
            self.aimed = self._last = muster(world, at)
            self._tick, self._at = world.tick, at

    def draw(self, canvas: Canvas, camera: Camera, field: FRect, view: View) -> None:
        def tag(words: str, at: complex, colour: Colour) -> None:
            _tag(canvas, field, words, camera.to_screen(at) / canvas.scale, colour)

        shown, last = self.aimed, self._last
        if last and last.at == view.banner and 0 <= view.tick - self._tick < _EXCUSES_STAY:
            shown = shown or last
        if shown:
            excuses = {answer.id: answer.excuse for answer in shown.answers}
            taken: list[FRect] = []
            for guard in view.guards:
                if words := spaced(excuses.get(guard.id) or ""):
                    at = camera.to_screen(guard.position + 16j) / canvas.scale
                    if (plate := _plate(canvas, words, at)).collidelist(taken) < 0:
                        taken.append(plate)
                        _tag(canvas, field, words, at, theme.MUTED)
        if self.aimed:
            tag(muster_words(self.aimed, view), self.aimed.at + 20j, theme.TEXT)
        elif view.banner is not None and view.company and not _is_fought_over(view, view.banner):
            height = 80 + 26 * (view.carrying_banner + bool(view.sky.lightning))
            tag(_worth(view.company, view), view.banner - height * 1j, theme.DEFENDER)
        if view.banner_wait:
            plate = canvas.note(
                f"Banner in {math.ceil(view.banner_wait)} s",
                field.inflate(-8, -8 if corner_width(field) else -80),
                "topright",
                edge=theme.BAD,
            )
            canvas.picture("banner", (plate.x - 14, plate.centery), 34)


def _is_fought_over(view: View, place: complex) -> bool:
    return any(abs(each.position - place) < _FIGHT for each in view.monsters if not each.fleeing)


def _worth(count: int, view: View) -> str:
    return f"{counted(count, 'guard')}, worth {short(count * view.company_worth)}"


def muster_words(foreseen: Muster, view: View) -> str:
    coming = foreseen.coming
    words = "Nobody would come"
    if coming:
        seconds = math.ceil(max(answer.seconds for answer in coming))
        words = f"{_worth(len(coming), view)}, " + (f"in {seconds} s" if seconds else "at once")
    return words + " · draws lightning" * bool(view.sky.lightning)


def draw_keys(
    canvas: Canvas, camera: Camera, field: FRect, world: World, aim: BannerAim, controls: Controls
) -> None:
    """The cursor's spots, and the buttons that work it."""
    if (at := aim.cursor) is not None:
        for spot in set(good_spots(world).ravel().tolist()) - {at}:
            centre = xy(camera.to_screen(spot) / canvas.scale)
            canvas.circle(centre, 9, theme.INK, 5)
            canvas.circle(centre, 8, theme.TEXT, 3)
    elif (at := aim.pointed) is None:
        return
    words = f"{controls.hint('banner')} plants · hold it to carry"
    if aim.cursor is not None:
        words = f"Move to choose · {controls.hint('banner')} plants · "
        words += f"{'B' if controls.on_pad else 'Esc'} cancels"
    _tag(canvas, field, words, camera.to_screen(at + 20j) / canvas.scale + 19j, theme.GOLD)


def _plate(canvas: Canvas, words: str, at: complex) -> FRect:
    return FRect(0, 0, canvas.measure(words, theme.TINY, "bold") + 12, 18).move_to(center=xy(at))


def _tag(canvas: Canvas, field: FRect, words: str, at: complex, colour: Colour) -> None:
    plate = _plate(canvas, words, at)
    if field.inflate(80, 80).collidepoint(plate.center):
        plate.clamp_ip(field)
        canvas.box(plate, theme.GLASS, radius=6)
        canvas.text(words, plate.center, theme.TINY, colour, face="bold", anchor="center")

"""The help screen: the aim of the game, every key, and who is who."""

from pygame import FRect

from game.store.settings import UNBOUND
from game.ui.app import App, Scene
from game.ui.graphics import theme
from game.ui.graphics.canvas import columns, stack
from game.ui.input.controls import LABELS
from game.ui.widgets import Ui

# The overlays bring the simulation with them, and the title screen must not wait for that.
lazy from game.ui.overlays.catalogue import KEYS, OVERLAYS

_TABS = ("Keys", "How to win", "Who is who", "Warlords' own")
_ADVICE = (
    ("icon_villager", "Keep the village alive",
     "Stand to the last dusk with the gate unbroken. Two thirds of the villagers is a win, and one "
     "third a draw."),
    ("icon_flee", "Break their nerve",
     "Kills, parries and a chief's fall spread dread, and fill the gauge over a warband. Dread "
     "fades fast. At the white flag, they run."),
    ("lair", "Meet them early",
     "Monsters break easily in the forest and hardly at all in the village. But while you are "
     "out there, the other roads are open."),
    ("shield_kite", "Spend your shield",
     "Blocks wear it, and so does its move. Raise it as the red fang turns white, to stagger the "
     "attacker. The block that breaks it bursts."),
    ("banner", "Call the guards",
     "Tap to plant the banner, or hold to carry it. It draws guards, but does not order them. "
     "Under it they are a company, and count for more."),
    ("weather_stormy", "Watch the sky",
     "Each weather favours one tactic and spoils another, as dawn tells you. The strip gives the "
     "true chances for the next two days."),
)  # fmt: skip
_CAST = (
    ("captain", "Captain", "You. If you fall, all is lost."),
    ("guard", "Guard", "Patrols, fights, and answers cries for help."),
    ("villager", "Villager", "Runs for the guards and the castle."),
    ("goat", "Goat", "Grazes, scatters, and counts for nothing."),
    ("gate", "Gate", "Must be standing at the last dusk."),
    ("banner", "Banner", "Draws the guards and, in a storm, the lightning."),
    ("goblin", "Goblin", "Weak alone, and never alone."),
    ("wolf", "Wolf", "Fast, and goes straight for the villagers."),
    ("archer", "Archer", "Shoots from afar. Block as you close in."),
    ("ogre", "Ogre", "Slow to swing, and ruins a shield. Dash clear."),
    ("chief", "Chief", "Steadies those near it, and rallies runaways."),
    ("ram", "Ram", "Batters the gate, and never flees."),
)
_ESCORTS = (
    ("cutpurse", "Cutpurse", "Snagtooth's. Lugs dropped shields to a lair, and never flees."),
    ("bogwife", "Bogwife", "Mother Mire's. Heals the hurt, calls back runaways, and never flees."),
    ("mauler", "Mauler", "Korg's. Seeks you out to ruin your shield, and never flees."),
    ("stalker", "Stalker", "Vex's. Tears down the banner or else hunts you, and never flees."),
    ("torchbearer", "Torchbearer", "The Ashen Queen's. Steadies a warband, and never flees."),
    ("lord_morrow", "The warlord", "Comes in person on the last day, seeks you out, and never "
     "flees. Its fall frightens all who see it."),
)  # fmt: skip


class HelpScene(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.tab = 0

    def draw(self, ui: Ui) -> None:
        body = self.page(ui, "How to play", height=552)
        self.tab = ui.tabs(next(stack(body, 36)), "tabs", _TABS, self.tab)
        below = FRect(body.x, body.y + 46, body.width, body.height - 46)
        if self.tab == 0:
            self._draw_keys(ui, FRect(below.topleft, (520, below.height)))
            _draw_overlay_keys(ui, FRect(below.x + 560, below.y, below.width - 560, below.height))
        else:
            _draw_cards(ui, below, (_ADVICE, _CAST, _ESCORTS)[self.tab - 1])

    def _draw_keys(self, ui: Ui, area: FRect) -> None:
        controls, rows = self.app.controls, stack(area, area.height / (len(LABELS) + 2), 0)
        keys_x, pad_x = area.x + 170, area.x + 400
        y = next(rows).centery
        for heading, x in (("Action", area.x), ("Keyboard and mouse", keys_x), ("Gamepad", pad_x)):
            ui.text(heading, (x, y), theme.SMALL, theme.GOLD, face="bold", anchor="midleft")
        table = [
            (label, *(controls.name(c) if c != UNBOUND else "" for c in controls.bindings[action]))
            for action, label in LABELS.items()
        ]
        table.insert(4, ("Aim", "Mouse", "", "Right stick"))
        for (label, first, second, pad), row in zip(table, rows, strict=False):
            ui.text(label, row.midleft, theme.SMALL, anchor="midleft")
            x = keys_x
            for name in filter(None, (first, second, "Esc" if label == LABELS["pause"] else "")):
                x = ui.keycap(name, (x, row.centery)).right + 6
            if pad:
                ui.keycap(pad, (pad_x, row.centery))


def _draw_overlay_keys(ui: Ui, area: FRect) -> None:
    rows = stack(area, 26, 0)
    ui.text("Overlays", next(rows).midleft, theme.SMALL, theme.GOLD, face="bold", anchor="midleft")
    for overlay in OVERLAYS[: len(KEYS)]:
        row = next(rows)
        ui.keycap(KEYS[overlay.name], row.midleft)
        at = (row.x + 32, row.centery)
        ui.text(overlay.name.capitalize(), at, theme.SMALL, face="bold", anchor="midleft")
        at = (row.x + 116, row.centery)
        ui.text(overlay.summary, at, theme.SMALL, theme.MUTED, anchor="midleft")
    notes = (
        "Overlays and pausing leave a match rated. Click a panel's tabs, or its title to enlarge "
        "it. With no mouse, pause, move up into the panel, and press Enter or A.\n"
        "The left stick moves too. With no mouse or right stick, you face the way you move."
    )
    ui.paragraph(notes, next(rows).move(0, 12), theme.SMALL, theme.MUTED)


def _draw_cards(ui: Ui, area: FRect, cards: tuple[tuple[str, str, str], ...]) -> None:
    down = len(cards) // 2
    height = (area.height + theme.GAP) / down - theme.GAP
    for side, half in zip(columns(area, 2), (cards[:down], cards[down:]), strict=True):
        for (picture, name, words), card in zip(half, stack(side, height), strict=False):
            ui.box(card, theme.RAISED)
            ui.describe(card, picture, min(height - 8, 80), name, words)

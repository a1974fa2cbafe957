"""One-line hints that teach the game as things happen. Each is shown once, ever."""

from collections.abc import Callable
from typing import NamedTuple

from pygame import FRect

from game.core.sim.clock import ticks
from game.core.sim.view import View
from game.store.settings import Action
from game.ui.graphics import theme
from game.ui.graphics.canvas import Canvas
from game.ui.services import Services

_SHOWN, _AT_LEAST, _BETWEEN = ticks(5), ticks(1.5), ticks(0.5)


class Hint(NamedTuple):
    words: str
    due: Callable[[View], object]
    """Whether its cause is there now. The hint goes when that does."""
    keys: tuple[Action, ...] = ()
    urgent: bool = False
    """It is no use later, so it may cut another short."""


def _near(view: View, distance: float, trait: str = "") -> bool:
    standing = (each for each in view.monsters if not each.fleeing)
    near = (each.traits for each in standing if view.distance(each) < distance)
    return any(not trait or getattr(traits, trait) for traits in near)


def _at_last_hit(view: View) -> bool:
    shield, threat = view.shield, view.threat
    return bool(shield and threat and view.hits_left(shield, threat) == 1 and _near(view, 200))


def _shaken(view: View) -> bool:
    dread = view.rules.morale.dread
    standing = (each for each in view.monsters if not each.fleeing and view.distance(each) < 300)
    return dread.scale > 1 and any(each.dread > dread.curve.high / 8 for each in standing)


HINTS = {
    "move": Hint(
        "Move. Meet the raiders on the road before they reach the village.",
        lambda view: True,
        ("up", "left", "down", "right"),
    ),
    "strike": Hint("Strike!", lambda view: _near(view, 200), ("strike",), urgent=True),
    "block": Hint(
        "A blow is coming. Face it and hold to block.",
        lambda view: not view.tally["block"] and any(monster.blow for monster in view.monsters),
        ("block",),
        urgent=True,
    ),
    "dash": Hint(
        "An ogre ruins shields. Dash clear of its swing.",
        lambda view: _near(view, 220, "heavy"),
        ("dash",),
        urgent=True,
    ),
    "chief": Hint(
        "The chief steadies the rest. Fell it, and they will waver.",
        lambda view: _near(view, 260, "leader"),
    ),
    "lightning": Hint("Lightning will strike the mark. Keep off it.", lambda view: view.lightning),
    "retreat": Hint(
        "One is fleeing! Tip the odds, and a warband's gauge fills to the white flag.",
        lambda view: any(monster.fleeing for monster in view.monsters),
    ),
    "shieldfall": Hint(
        "One hit left! Block it among them: the burst dazes and frightens all in the gold ring.",
        _at_last_hit,
        ("block",),
        urgent=True,
    ),
    "dread": Hint(
        "Purple flames are dread. It burns down fast, so string your frights together.", _shaken
    ),
    "shield_move": Hint(
        "Your shield's move reaches those marked in blue. You pay for it in wear.",
        lambda view: view.day > 1 and view.can_use_shield and _near(view, 170),
        ("use_shield",),
    ),
    "critical": Hint(
        "Your sword burns gold: its next hit is critical. A critical kill spreads more dread.",
        lambda view: view.next_blow == "critical" and _near(view, 300),
    ),
    "take": Hint(
        "A shield lies on the ground. Stand on it to compare, and take it.",
        lambda view: view.dropped_shields,
        ("take",),
    ),
    "banner": Hint(
        "Point at a road that you cannot cover, and plant the banner. Ghosts show who would come.",
        lambda view: view.day > 1 and not view.tally["banner"],
        ("banner",),
    ),
    "company": Hint(
        "Guards inside the ring are a company: each counts for more in the monsters' odds.",
        lambda view: view.company > 1,
    ),
    "carry": Hint(
        "Hold to carry the banner, and the company marches with you. You walk slower.",
        lambda view: view.tally["banner"] > 1 and not (view.banner_wait or _near(view, 300)),
        ("banner",),
    ),
    "topple": Hint(
        "They tore your banner down. It can be planted again when the count runs out.",
        lambda view: view.banner_wait,
        urgent=True,
    ),
    "rod": Hint(
        "The banner draws the lightning! Plant it in the monsters' way, and keep clear.",
        lambda view: view.sky.lightning and view.tally["banner"],
        ("banner",),
        urgent=True,
    ),
    "forecast": Hint(
        "The weather is turning. The strip gives each sky's true chance for the next two days.",
        lambda view: 3 < view.day < view.rules.match.days and view.forecast[0][view.weather] < 0.6,
    ),
    "parry": Hint(
        "Blocks wear your shield. Raise it as the red fang turns white, to stagger the attacker.",
        lambda view: view.tally["block"] and view.shield,
    ),
    "council": Hint(
        "The council offers you a card. It will wait: open it when you like, and the game pauses.",
        lambda view: view.offer and not view.hand,
        ("council",),
    ),
    "cry": Hint(
        "The villagers cry for help. The strip shows how many must live for a win.",
        lambda view: view.cries_for_help,
    ),
    "roads": Hint(
        "Two raids come now. You are told the roads, but not which raid is the larger.",
        lambda view: len(view.raids) > 1,
    ),
    "overlays": Hint(
        "Pause and click anyone to see what they think. Keys 1 to 0 show the maths.",
        lambda view: view.day > 4,
        ("pause",),
    ),
}


class Hints:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.showing: str | None = None
        self._since = -_SHOWN - _BETWEEN

    def update(self, view: View) -> None:
        age, seen = view.tick - self._since, self.services.settings.prompts_seen
        if view.result:
            self.showing = None
            return
        # It is shown only once, so it stays for long enough to read, however brief its cause.
        if self.showing and age > (_SHOWN if HINTS[self.showing].due(view) else _AT_LEAST):
            self.showing = None
        for name, hint in HINTS.items():
            wait = _AT_LEAST if hint.urgent else _SHOWN + _BETWEEN
            if name not in seen and age >= wait and hint.due(view):
                self.showing, self._since = name, view.tick
                self.services.change_settings(prompts_seen=(*seen, name))
                self.services.sound.play("prompt")
                return

    def draw(self, canvas: Canvas, field: FRect) -> None:
        if self.showing is None:
            return
        hint, controls = HINTS[self.showing], self.services.controls
        keys = [controls.hint(action) for action in hint.keys]
        if controls.on_pad and self.showing == "move":
            keys = ["Left stick"]
        indent = sum(canvas.keycap_width(key) + 4 for key in keys) + 20
        lines = canvas.wrap(hint.words, field.width - indent - 28)
        words = FRect(0, 0, max(map(canvas.measure, lines)), len(lines) * theme.BODY * theme.LINE)
        pill = words.inflate(indent + 20, 11).move_to(midbottom=(field.centerx, field.bottom - 4))
        canvas.box(pill, theme.GLASS, theme.GOLD, 17)
        x = pill.x + 16
        for key in keys:
            x = canvas.keycap(key, (x, pill.centery - 1)).right + 4
        canvas.paragraph(hint.words, words.move_to(midleft=(x + 4, pill.centery)).inflate(1, 0))

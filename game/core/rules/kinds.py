"""Rules for bodies and blows: who is in the game, and how they fight."""

from typing import Annotated, Literal, get_args

from game.core.mechanics.chance import Dice, check_wave
from game.core.rules.fields import Section, about, some, within

Side = Literal["defender", "villager", "monster", "neutral"]
Body = Literal["point", "small", "large", "ram"]
MoveName = Literal["clang", "riposte", "throw", "charge", "plant", "dazzle"]
BLOWS = ("glancing", "solid", "critical")  # the bands of the critical wave
SIDES: tuple[Side, ...] = get_args(Side)
DEFENDER, VILLAGER, MONSTER, NEUTRAL = range(len(SIDES))
BODIES: tuple[Body, ...] = get_args(Body)
POINT, LARGE = BODIES.index("point"), BODIES.index("large")


class Bodies(Section, frozen=True):
    small: Annotated[float, within(4, 30, "px", "Radius of most bodies")]
    large: Annotated[float, within(4, 40, "px", "Radius of an ogre, which decides its alleys")]
    ram_length: Annotated[float, within(10, 80, "px", "The ram's triangle, tip to base")]
    ram_width: Annotated[float, within(10, 80, "px", "The ram's triangle, across its base")]

    @property
    def ram(self) -> list[tuple[float, float]]:
        """The ram's corners, with its tip to the left."""
        x, y = self.ram_length / 2, self.ram_width / 2
        return [(-x, 0.0), (x, -y), (x, y)]


class Kind(Section, frozen=True):
    side: Annotated[Side, about("Whom it fights, or is hunted by")]
    role: Annotated[str, about("The entry under roles that it thinks with")]
    body: Annotated[Body, about("Its shape for finding paths")]
    health: Annotated[float, within(1, 2000, "hp", "Damage that kills it")]
    speed: Annotated[float, within(0, 300, "px/s", "Its fastest pace")]
    weight: Annotated[float, within(0.1, 100, "", "How little it is pushed and knocked back")]
    sight: Annotated[float, within(0, 500, "px", "How far it sees under cloud")]
    strength: Annotated[float, within(0, 10, "fighters", "Its worth in head counts and influence")]
    damage: Annotated[str, about("Dice rolled for each blow, or to heal")] = "1d2"
    attack: Annotated[int, within(0, 200, "", "How hard its blows wear a shield")] = 0
    reach: Annotated[float, within(0, 500, "px", "The gap between bodies that it strikes over")] = 0
    windup: Annotated[float, within(0.05, 3, "s", "The warning before each blow")] = 0.5
    recovery: Annotated[float, within(0.05, 5, "s", "The wait after each blow")] = 1
    ranged: Annotated[bool, about("It shoots arrows")] = False
    keen: Annotated[bool, about("It sees farther in the sun")] = False
    heavy: Annotated[bool, about("It flags in the heat")] = False
    leader: Annotated[bool, about("It steadies and rallies the monsters near it")] = False
    fearless: Annotated[bool, about("It never retreats")] = False
    sprite: Annotated[str, about("The figure that it is drawn as; its own name, if empty")] = ""

    def __post_init__(self) -> None:
        if Dice.parse(self.damage).lowest < 0:
            raise ValueError(f"damage {self.damage!r} can roll below 0; subtract less")


class Captain(Section, frozen=True):
    shield: Annotated[str, about("The shield that a match starts with")]
    strike_arc: Annotated[float, within(10, 360, "degrees", "The width of the sword's sweep")]
    strike_speed: Annotated[float, within(0, 1, "×", "Pace while a strike recovers")]
    block_arc: Annotated[float, within(10, 360, "degrees", "The front that the shield covers")]
    block_speed: Annotated[float, within(0, 1, "×", "Pace while blocking")]
    parry_window: Annotated[float, within(0, 1, "s", "A shield raised this late staggers")]
    parry_rest: Annotated[float, within(0, 2, "s", "How long it must be down before that")]
    stamina: Annotated[float, within(1, 500, "", "Stamina when rested")]
    stamina_return: Annotated[float, within(0, 200, "per s", "How fast stamina comes back")]
    dash_cost: Annotated[float, within(0, 200, "stamina", "The price of a dash")]
    dash_speed: Annotated[float, within(50, 600, "px/s", "Pace during a dash")]
    dash_time: Annotated[float, within(0.05, 1, "s", "The length of a dash")]
    take_reach: Annotated[float, within(10, 200, "px", "How near a shield must lie to be taken")]
    banner_time: Annotated[float, within(1, 300, "s", "How long the banner stands")]
    bonus: Annotated[int, within(0, 50, "hp", "Added to each roll of the sword's dice")]
    parry_mends: Annotated[int, within(0, 20, "", "Durability that a parry restores")]


class Criticals(Section, frozen=True):
    """The wave that makes the captain's blows glancing, solid or critical in streaks."""

    glancing_band: Annotated[float, within(0.5, 10, "", "Width of the glancing band")]
    solid_band: Annotated[float, within(0.5, 10, "", "Width of the solid band")]
    critical_band: Annotated[float, within(0.5, 10, "", "Width of the critical band")]
    least_step: Annotated[float, within(0.01, 5, "", "The wave's smallest move for each hit")]
    most_step: Annotated[float, within(0.01, 5, "", "The wave's largest move for each hit")]
    glancing: Annotated[float, within(0, 1, "×", "Damage of a glancing blow")]
    critical: Annotated[float, within(1, 5, "×", "Damage of a critical blow")]
    whirl: Annotated[
        float, within(0, 100, "px", "If set, criticals sweep all round, this much further")
    ]

    @property
    def edges(self) -> list[float]:
        solid_end = self.glancing_band + self.solid_band
        return [0, self.glancing_band, solid_end, solid_end + self.critical_band]

    @property
    def step(self) -> tuple[float, float]:
        return self.least_step, self.most_step

    def __post_init__(self) -> None:
        check_wave(self.edges, self.step)


class Combat(Section, frozen=True):
    lunge: Annotated[float, within(0, 60, "px", "How far past its reach a wound-up blow lands")]
    knockback: Annotated[float, within(0, 500, "px/s", "The shove of a hit on weight 1")]
    stagger: Annotated[float, within(0, 5, "s", "The daze from a parry")]
    arrow_speed: Annotated[float, within(100, 600, "px/s", "How fast arrows fly")]
    shield_margin: Annotated[int, within(0, 100, "", "Attack over guard that wears only 1")]
    shield_band: Annotated[int, within(1, 50, "", "Further attack for each further point of wear")]


class ShieldKind(Section, frozen=True):
    guard: Annotated[int, within(0, 200, "", "Taken from each attack before it wears")]
    durability: Annotated[int, within(1, 500, "", "Wear that breaks it")]
    cards: Annotated[int, within(0, 20, "", "Its copies in the loot deck")]
    move: Annotated[Literal["none", MoveName], about("Its move")] = "none"
    price: Annotated[int, within(1, 100, "", "The durability that its move costs")] = 1

    def price_under(self, weather_factor: float) -> int:
        return max(round(self.price * weather_factor), 1)


class Move(Section, frozen=True):
    """What befalls the monsters that a move reaches."""

    reach: Annotated[float, within(0, 500, "px", "How far it reaches")] = 0
    arc: Annotated[float, within(10, 360, "degrees", "The width that it covers")] = 360
    damage: Annotated[float, within(0, 10, "×", "Times the captain's dice")] = 0
    stagger: Annotated[float, within(0, 10, "s", "How long they are dazed")] = 0
    knockback: Annotated[float, within(0, 500, "px/s", "The shove on weight 1")] = 0
    dread: Annotated[float, within(0, 10, "", "The fright that it gives")] = 0
    seconds: Annotated[float, within(0, 30, "s", "How long it lasts")] = 0


class Moves(Section, frozen=True):
    rest: Annotated[float, within(0, 10, "s", "The wait between two moves")]
    bounces: Annotated[int, within(1, 20, "", "The monsters that a thrown shield hits")]
    throw_speed: Annotated[float, within(100, 600, "px/s", "How fast it flies")]
    clang: Move
    riposte: Move
    throw: Move
    charge: Move
    plant: Move
    dazzle: Move
    shieldfall: Move

    def of(self, name: str) -> Move:
        move: Move = getattr(self, name)
        return move


class Company(Section, frozen=True):
    """The guards who stand under the banner."""

    radius: Annotated[float, within(30, 400, "px", "How near the banner they stand")]
    worth: Annotated[float, within(1, 10, "×", "Their strength in head counts")]
    might: Annotated[
        float, within(1, 5, "×", "Multiplies their damage, and divides what they take")
    ]
    healing: Annotated[float, within(0, 20, "hp/s", "Health that they and the captain regain")]
    pace: Annotated[float, within(1, 3, "×", "Every guard's pace while the banner stands")]
    carry_speed: Annotated[float, within(0, 1, "×", "The captain's pace while carrying it")]
    lost_for: Annotated[float, within(0, 60, "s", "The wait after monsters topple it")]


class Guards(Section, frozen=True):
    stat_dice: Annotated[str, about("Dice for each defender's might, vigour and agility")]
    stat_effect: Annotated[float, within(0, 0.1, "per point", "What a point over average adds")]
    trait_spread: Annotated[float, within(0, 1, "", "How far guards' preferences differ")]
    names: Annotated[tuple[str, ...], some(200, "Guards' names, dealt in turn")]

    def __post_init__(self) -> None:
        Dice.parse(self.stat_dice)

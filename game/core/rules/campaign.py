"""Rules for the course of a match: days, weather, raids and warlords."""

import math
from itertools import accumulate
from typing import Annotated, Literal

from game.core.mechanics.chance import check_wave
from game.core.rules.council import Edit
from game.core.rules.fields import Section, about, some, within

MAX_RAIDERS = 40_000  # in one match, which keeps a world within its limit of agents
WEATHERS = ("stormy", "rainy", "cloudy", "sunny", "hot")
Tier = Literal["bronze", "silver", "gold", "platinum", "diamond", "master", "grandmaster"]
GROUPS = ("guards", "villagers", "goats")
Escort = Annotated[int, within(0, 50, "", "How many join the last day's main raid")]
Share = Annotated[float, within(0, 500, "", "Its share of them")]
Headcount = Annotated[float, within(0, 50, "", "How many come on the first day")]
ArenaOffset = Annotated[float, within(-4000, 4000, "Elo", "Added to every warlord's rating there")]


class Match(Section, frozen=True):
    days: Annotated[int, within(1, 100, "days", "The length of a match")]
    day_seconds: Annotated[float, within(2, 120, "s", "The length of a day")]
    last_day_seconds: Annotated[float, within(2, 120, "s", "The length of the ram's day")]
    guards: Annotated[int, within(0, 100, "", "Guards at the start, and at most")]
    villagers: Annotated[int, within(1, 500, "", "Villagers, shared among the homes")]
    goats: Annotated[int, within(0, 200, "", "Goats in the field")]
    win_share: Annotated[float, within(0, 1, "", "Villagers that must live for a win")]
    draw_share: Annotated[float, within(0, 1, "", "Villagers that must live for a draw")]
    dawn_healing: Annotated[float, within(0, 1, "", "The share of health that dawn restores")]
    road_width: Annotated[float, within(10, 150, "px", "The width that stays free of mud")]

    @property
    def to_win(self) -> int:
        return self._needed(self.win_share)

    @property
    def to_draw(self) -> int:
        return self._needed(self.draw_share)

    def _needed(self, share: float) -> int:
        return math.ceil(round(share * self.villagers, 9))  # 0.56 × 25 is a hair over 14

    def __post_init__(self) -> None:
        if self.win_share < self.draw_share:
            raise ValueError(
                f"win_share ({self.win_share:g}) is under draw_share ({self.draw_share:g}); "
                "raise win_share or lower draw_share"
            )


class Roster(Section, frozen=True):
    """The kinds that a match starts with. `match` says how many there are."""

    captain: Annotated[str, about("The kind that the player commands")]
    gate: Annotated[str, about("The kind that stands at the gate, and must not fall")]
    warlord: Annotated[str, about("The kind that is drawn as the warlord in person")]
    planted_shield: Annotated[str, about("The kind that a planted shield stands as")]
    guards: Annotated[frozendict[str, Share], some(50, "The kinds among match.guards")]
    villagers: Annotated[frozendict[str, Share], some(50, "The kinds among match.villagers")]
    goats: Annotated[frozendict[str, Share], some(50, "The kinds among match.goats")]

    def __post_init__(self) -> None:
        for group in GROUPS:
            if not any(getattr(self, group).values()):
                raise ValueError(f"{group} has no share above 0; to have none, set match.{group}")


class Sky(Section, frozen=True):
    band: Annotated[float, within(0.5, 10, "", "Its width on the wave's line")]
    sight: Annotated[float, within(0.1, 2, "×", "Everyone's sight")] = 1
    keen_sight: Annotated[float, within(0.1, 2, "×", "Guards' and archers' sight, further")] = 1
    offroad_speed: Annotated[float, within(0.1, 1, "×", "Pace off the roads")] = 1
    heavy_speed: Annotated[float, within(0.1, 1, "×", "Ogres' pace and rate of blows")] = 1
    stamina_return: Annotated[float, within(0, 2, "×", "How fast stamina comes back")] = 1
    arrow_stray: Annotated[float, within(0, 45, "degrees", "Arrows' standard error")] = 0
    lightning: Annotated[float, within(0, 40, "per min", "How often lightning falls")] = 0
    company_worth: Annotated[float, within(0.1, 5, "×", "The company's worth and might")] = 1
    dread_lasts: Annotated[float, within(0.1, 5, "×", "Dread's half-life")] = 1
    move_price: Annotated[float, within(0.1, 5, "×", "The price of shield moves")] = 1


class Weather(Section, frozen=True):
    least_step: Annotated[float, within(0.01, 5, "", "The wave's smallest move in a day")]
    most_step: Annotated[float, within(0.01, 5, "", "The wave's largest move in a day")]
    push_low: Annotated[float, within(0, 0.98, "", "How far it is pushed towards storms")]
    push_high: Annotated[float, within(0, 0.98, "", "How far it is pushed towards heat")]
    warm_up: Annotated[int, within(0, 500, "days", "The most that the wave runs before a match")]
    lightning_warning: Annotated[float, within(0.2, 5, "s", "From the mark to the strike")]
    lightning_radius: Annotated[float, within(10, 200, "px", "The ground that a strike covers")]
    lightning_damage: Annotated[float, within(0, 200, "hp", "The harm of a strike")]
    lightning_rod: Annotated[
        float, within(1, 10, "×", "How much more often it falls on the banner")
    ]
    stormy: Sky
    rainy: Sky
    cloudy: Sky
    sunny: Sky
    hot: Sky

    def sky(self, name: str) -> Sky:
        sky: Sky = getattr(self, name)
        return sky

    @property
    def edges(self) -> list[float]:
        return list(accumulate((self.sky(name).band for name in WEATHERS), initial=0.0))

    @property
    def step(self) -> tuple[float, float]:
        return self.least_step, self.most_step

    @property
    def push(self) -> tuple[float, float]:
        return self.push_low, self.push_high

    def __post_init__(self) -> None:
        check_wave(self.edges, self.step)


class Reckoning(Section, frozen=True, cache_hash=True):
    """What a warlord assumes of the defence when it looks ahead."""

    captain_worth: Annotated[float, within(0, 30, "fighters", "The captain's strength")]
    next_road: Annotated[float, within(0, 1, "×", "The captain's help on a neighbouring road")]
    lateness: Annotated[float, within(0, 1, "×", "What is left of it for each road crossed")]
    shift: Annotated[float, within(0, 10, "fighters", "The guards that one answer brings")]


class Raids(Section, frozen=True):
    warning: Annotated[float, within(0, 1.9, "s", "From dawn until the raids set out")]
    growth: Annotated[float, within(0, 1, "per day", "How much raids grow")]
    second_from_day: Annotated[int, within(1, 100, "day", "When a second raid joins the first")]
    second_share: Annotated[float, within(0, 1, "×", "The size of the second raid")]
    delay: Annotated[float, within(0, 10, "s", "How long the main raid hides behind the second")]
    returning: Annotated[float, within(0, 1, "", "The share of the fled that come back next day")]
    plunder: Annotated[float, within(0, 1, "", "How much raids grow for each stolen shield")]
    last_day: Annotated[frozendict[str, Escort], about("What joins the last day's main raid")]
    reckoning: Reckoning
    cards: Annotated[
        frozendict[str, frozendict[str, Headcount]], some(100, "Each raid card's monsters")
    ]


class Warlord(Section, frozen=True):
    name: Annotated[str, about("The name shown")]
    tier: Annotated[Tier, about("The tier that it stands for")]
    rating: Annotated[float, within(0, 4000, "Elo", "Its fixed rating")]
    depth: Annotated[int, within(0, 6, "moves", "How far it looks ahead; 0 picks at random")]
    numbers: Annotated[float, within(0, 5, "×", "The size of every raid in its deck")]
    deck: Annotated[tuple[str, ...], some(100, "Its raid cards")]
    escort: Annotated[frozendict[str, Headcount], about("What joins each main raid")] = frozendict()
    edits: Annotated[tuple[Edit, ...], about("How it bends the rules, as a card does")] = ()
    signature: Annotated[str, about("What sets it apart, in words")] = ""
    answer: Annotated[str, about("How to meet that, in words")] = ""
    figure: Annotated[str, about("Its sprite when it takes the field")] = ""

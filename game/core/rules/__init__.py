"""Every tunable number, frozen and typed. The values stand in assets/rules.toml."""

from collections.abc import Collection, Iterable
from typing import Annotated

from msgspec.structs import force_setattr, replace

from game.core.rules.behaviour import (
    MEASURES,
    ON_AGENTS,
    OWN_PULLS,
    PLACES,
    TARGET_MEASURES,
    WALKS,
    Action,
    Consideration,
    Effect,
    Influence,
    Landscape,
    Role,
    Target,
)
from game.core.rules.campaign import (
    MAX_RAIDERS,
    WEATHERS,
    ArenaOffset,
    Match,
    Raids,
    Roster,
    Warlord,
    Weather,
)
from game.core.rules.council import BARE, Council
from game.core.rules.fields import Section, about, require_known, some
from game.core.rules.kinds import (
    Bodies,
    Captain,
    Combat,
    Company,
    Criticals,
    Guards,
    Kind,
    Moves,
    ShieldKind,
    Side,
)
from game.core.rules.morale import Morale


class Rules(Section, frozen=True):
    match: Match
    roster: Roster
    captain: Captain
    combat: Combat
    criticals: Criticals
    shields: Annotated[frozendict[str, ShieldKind], some(50, "Every shield")]
    moves: Moves
    company: Company
    bodies: Bodies
    kinds: Annotated[frozendict[str, Kind], some(50, "Every kind of agent")]
    guards: Guards
    morale: Morale
    influence: Influence
    landscapes: Annotated[frozendict[str, Landscape], some(50, "Weights for choosing where to go")]
    targets: Annotated[frozendict[str, Target], some(30, "Whom agents look out for")]
    considerations: Annotated[
        frozendict[str, Consideration], some(100, "What actions are judged by")
    ]
    roles: Annotated[frozendict[str, Role], some(50, "Each way of thinking")]
    weather: Weather
    raids: Raids
    council: Council
    warlords: Annotated[frozendict[str, Warlord], some(50, "The opponents, weakest first")]
    arena_offsets: Annotated[frozendict[str, ArenaOffset], about("How hard each arena is")]

    @property
    def goals(self) -> tuple[str, ...]:
        return (*WALKS, *PLACES, *self.targets)

    @property
    def inputs(self) -> dict[str, tuple[str, str]]:
        """Each input's subject, which is empty for the agent itself, and its measure."""
        pairs = [(place, "distance") for place in PLACES]
        pairs += [(target, measure) for target in self.targets for measure in TARGET_MEASURES]
        return {name: ("", name) for name in MEASURES} | {"_".join(pair): pair for pair in pairs}

    def effect_of(self, action: Action) -> Effect:
        if action.effect != "usual":
            return action.effect
        return self.targets[action.goal].effect if action.goal in self.targets else "wait"

    def rating_of(self, warlord: str, arena: str) -> float:
        return self.warlords[warlord].rating + self.arena_offsets.get(arena, 0)

    def raiders(self, warlord: Warlord) -> list[str]:
        """The kinds on its raid cards, the lightest hitter first."""
        kinds = dict.fromkeys(kind for card in warlord.deck for kind in self.raids.cards[card])
        return sorted(kinds, key=lambda kind: self.kinds[kind].attack)

    def sprite_of(self, kind: str) -> str:
        return self.kinds[kind].sprite or kind

    def kinds_of(self, side: Side) -> list[str]:
        return [name for name, kind in self.kinds.items() if kind.side == side]

    def __post_init__(self) -> None:
        require_known("captain.shield", [self.captain.shield], self.shields)
        if not any(shield.cards for shield in self.shields.values()):
            raise ValueError("shields: the loot deck is empty; set one shield's cards above 0")
        self._check_roster()
        self._check_behaviour()
        self._check_raids()
        for name, card in self.council.everything.items():
            require_known(f"council: {name}.when", card.when, (*WEATHERS, *self.shields, BARE))
        # A pull that is left out is 0. Spelling it out makes rules that mean the same equal.
        level = frozendict.fromkeys(self.influence.pulls, 0.0)
        full = {
            name: replace(each, pulls=level | each.pulls) for name, each in self.landscapes.items()
        }
        force_setattr(self, "landscapes", frozendict(full))

    def _check_roster(self) -> None:
        roster = self.roster
        groups: dict[str, tuple[Iterable[str], Side | None]] = {
            "captain": ([roster.captain], "defender"),
            "gate": ([roster.gate], None),
            "warlord": ([roster.warlord], None),
            "planted_shield": ([roster.planted_shield], None),
            "guards": (roster.guards, "defender"),
            "villagers": (roster.villagers, "villager"),
            "goats": (roster.goats, None),
        }
        for group, (names, side) in groups.items():
            require_known(f"roster.{group}", names, self.kinds)
            for name in names if side else ():
                require_known(f"kinds.{name}.side", [self.kinds[name].side], [str(side)])
        listed = [roster.captain, roster.gate, *roster.guards, *roster.villagers, *roster.goats]
        for name in listed[:2]:
            if listed.count(name) > 1:
                raise ValueError(f"roster lists {name!r} twice, and there is only ever one")

    def _check_behaviour(self) -> None:
        layers, inputs = self.influence.layers, self.inputs
        for key, groups, taken in (
            ("targets", self.targets, (*WALKS, *PLACES)),
            ("influence.layers", layers, OWN_PULLS),
        ):
            for name, group in groups.items():
                require_known(f"{key}.{name}.kinds", group.kinds, self.kinds)
                if name in taken:
                    raise ValueError(f"{key}.{name}: that name is built in; choose another")
        for name, kind in self.kinds.items():
            require_known(f"kinds.{name}.role", [kind.role], self.roles)
        for name, landscape in self.landscapes.items():
            require_known(f"landscapes.{name}.pulls", landscape.pulls, self.influence.pulls)
        for name, consideration in self.considerations.items():
            require_known(f"considerations.{name}.input", [consideration.input], inputs)
        for role_name, role in self.roles.items():
            for name, action in role.actions.items():
                self._check_action(f"roles.{role_name}.actions.{name}", action)

    def _check_action(self, key: str, action: Action) -> None:
        require_known(f"{key}.goal", [action.goal], self.goals)
        require_known(f"{key}.preferences", action.preferences, self.considerations)
        require_known(f"{key}.needs", action.needs, self.considerations)
        if action.goal == "spot":
            require_known(f"{key}.landscape", [action.landscape], self.landscapes)
        effect = self.effect_of(action)
        fitting: dict[str, Collection[str]] = {
            "carry": ["shield"],
            "topple": ["banner"],
            "leave": PLACES,
        }
        fitting |= dict.fromkeys(ON_AGENTS, self.targets)
        require_known(f"to {effect}, {key}.goal", [action.goal], fitting.get(effect, self.goals))

    def _check_raids(self) -> None:
        monsters = self.kinds_of("monster")
        require_known("raids.last_day", self.raids.last_day, self.kinds)
        for name, card in self.raids.cards.items():
            require_known(f"raids.cards.{name}", card, monsters)
        for name, warlord in self.warlords.items():
            require_known(f"warlords.{name}.escort", warlord.escort, self.kinds)
            require_known(f"warlords.{name}.deck", warlord.deck, self.raids.cards)
            if (raiders := self._most_raiders(warlord)) > MAX_RAIDERS:
                raise ValueError(
                    f"warlords.{name} could send {raiders:,.0f} monsters in a match, and the limit "
                    f"is {MAX_RAIDERS:,}; lower its numbers, raids.growth or match.days"
                )

    def _most_raiders(self, warlord: Warlord) -> float:
        raids = self.raids
        largest = max(sum(raids.cards[card].values()) for card in warlord.deck)
        days = sum(1 + raids.growth * day for day in range(self.match.days))
        return largest * warlord.numbers * days * (1 + raids.second_share)

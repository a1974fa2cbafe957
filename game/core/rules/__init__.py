"""Every tunable number, frozen and typed. The values stand in assets/rules.toml."""

from typing import Annotated

from game.core.rules.behaviour import Consideration, Influence, Landscape, Morale, Role
from game.core.rules.campaign import MAX_RAIDERS, Match, Raids, Warlord, Weather
from game.core.rules.fields import Section, require_known, some
from game.core.rules.kinds import Bodies, Captain, Combat, Criticals, Guards, Kind, ShieldKind

# The match counts on these kinds being who they are.
FIXED_SIDES = {"captain": "defender", "guard": "defender", "villager": "villager"}


class Rules(Section, frozen=True):
    match: Match
    captain: Captain
    combat: Combat
    criticals: Criticals
    shields: Annotated[frozendict[str, ShieldKind], some(50, "Every shield")]
    bodies: Bodies
    kinds: Annotated[frozendict[str, Kind], some(50, "Every kind of agent")]
    guards: Guards
    morale: Morale
    influence: Influence
    landscapes: Annotated[frozendict[str, Landscape], some(50, "Weights for choosing where to go")]
    considerations: Annotated[
        frozendict[str, Consideration], some(100, "What actions are judged by")
    ]
    roles: Annotated[frozendict[str, Role], some(50, "Each way of thinking")]
    weather: Weather
    raids: Raids
    warlords: Annotated[frozendict[str, Warlord], some(50, "The opponents, weakest first")]

    def __post_init__(self) -> None:
        require_known("captain.shield", [self.captain.shield], self.shields)
        if not any(shield.cards for shield in self.shields.values()):
            raise ValueError("shields: the loot deck is empty; set one shield's cards above 0")
        for name, side in FIXED_SIDES.items():
            require_known(f"kinds.{name}.side", [self.kinds[name].side], [side])
        for name, kind in self.kinds.items():
            require_known(f"kinds.{name}.role", [kind.role], self.roles)
        for role_name, role in self.roles.items():
            for name, action in role.actions.items():
                key = f"roles.{role_name}.actions.{name}"
                require_known(f"{key}.preferences", action.preferences, self.considerations)
                require_known(f"{key}.needs", action.needs, self.considerations)
                if action.goal == "spot":
                    require_known(f"{key}.landscape", [action.landscape], self.landscapes)
        monsters = [name for name, kind in self.kinds.items() if kind.side == "monster"]
        for name, card in self.raids.cards.items():
            require_known(f"raids.cards.{name}", card, monsters)
        for name, warlord in self.warlords.items():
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

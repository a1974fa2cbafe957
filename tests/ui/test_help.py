"""What the help screen says of the monsters is what the shipped rules make them do."""

from game.core.sim.state.tables import Tables
from game.store.rules import load_rules
from game.ui.help import _CAST, _ESCORTS

RULES = load_rules()
WORDS = {
    RULES.roster.warlord if name == "The warlord" else picture: words
    for picture, name, words in (*_CAST, *_ESCORTS)
}


def test_every_monster_is_listed_and_said_never_to_flee_only_if_it_cannot():
    unbreakable = dict(zip(RULES.kinds, Tables(RULES).kinds.unbreakable, strict=True))
    for kind in RULES.kinds_of("monster"):
        assert ("never flees" in WORDS[kind]) == unbreakable[kind], kind


def test_each_escort_is_given_to_the_warlord_that_brings_it():
    for kind, _, words in _ESCORTS[:-1]:
        owner = words.partition("'s.")[0]
        [warlord] = (each for each in RULES.warlords.values() if kind in each.escort)
        assert warlord.name.startswith(owner)

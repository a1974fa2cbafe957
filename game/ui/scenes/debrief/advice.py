"""One thing to try next. Each piece of advice states the fact of this match that it rests on."""

from collections import Counter
from collections.abc import Iterator

from game.core.sim.events import Happening
from game.core.sim.state.chronicle import Fall
from game.core.sim.view import View
from game.ui.graphics.words import counted, spaced, with_article


def advice(view: View) -> str:
    """What ended the match comes first, then the warlord's signature, then a lever left alone."""
    return next(
        words
        for source in (_the_end, _signature, _unused_levers, _villagers, _onward)
        for words in source(view)
    )


def villagers_lost(view: View) -> list[Fall]:
    villagers = view.rules.kinds_of("villager")
    return [fall for fall in view.chronicle.falls if fall.kind in villagers]


def name_of(view: View, kind: str | None) -> str:
    if kind == view.rules.roster.warlord:
        return view.warlord.name
    return spaced(kind or "lightning")


def _one(view: View, kind: str | None) -> str:
    name = name_of(view, kind)
    return name if kind in (None, view.rules.roster.warlord) else with_article(name)


def _the_end(view: View) -> Iterator[str]:
    roster = view.rules.roster
    lost = {"captain": roster.captain, "gate": roster.gate}.get(view.cause or "")
    fall = next((fall for fall in view.chronicle.falls if fall.kind == lost), None)
    if fall is None:
        return
    killer, traits = _one(view, fall.by), view.rules.kinds.get(fall.by or "")
    if view.cause == "gate":
        if traits and traits.body == "ram":
            yield f"The gate fell to {killer}. A ram never flees: leave any fight to stop it."
        yield f"The gate fell to {killer}. When the watch on it cries out, go back."
    if traits is None:
        yield "You fell to lightning. Its mark comes first: step off it."
    if not view.shield and view.dropped_shields:
        lying = counted(len(view.dropped_shields), "shield")
        yield f"You fell to {killer} with no shield, and {lying} on the field. Take one sooner."
    if not view.shield:
        yield f"You fell to {killer} with no shield. Without one, fight beside your guards."
    if not view.tally[Happening.PARRY]:
        yield f"You fell to {killer}, and never parried. Raise the shield as the fang turns white."
    yield f"You fell to {killer} with a shield in hand. It covers only your front: dash clear."


def _signature(view: View) -> Iterator[str]:
    tally, answer = view.tally, view.warlord.answer
    if view.result == "win" or not answer:
        return
    if view.plundered:
        yield f"You lost {counted(view.plundered, 'shield')} to thieves. {answer}"
    if toppled := tally[Happening.TOPPLE]:
        yield f"Your banner was torn down {counted(toppled, 'time')}. {answer}"
    if healed := tally[Happening.HEAL]:
        yield f"Wounds were healed {counted(healed, 'time')}. {answer}"
    if view.rules.raids.returning and (escaped := tally[Happening.ESCAPE]):
        yield f"You let {counted(escaped, 'raider')} get away, to come again. {answer}"


def _unused_levers(view: View) -> Iterator[str]:
    tally = view.tally
    if not tally[Happening.RETREAT]:
        yield "No raider fled. Meet them in the forest, where their nerve is weakest."
    if not tally[Happening.BANNER] and villagers_lost(view):
        yield "You never planted the banner. Plant it on one road, and hold the other yourself."
    if view.offers_waiting:
        waiting = counted(view.offers_waiting, "offer")
        yield f"You left {waiting} of the council's waiting. Keep a card from each as it comes."
    if not tally[Happening.SHIELD_MOVE] and any(
        x.move != "none" for x in view.rules.shields.values()
    ):
        yield "You never used a shield's move. Spend one on a warband whose gauge is nearly full."


def _villagers(view: View) -> Iterator[str]:
    lost = villagers_lost(view)
    if not lost or not view.arena.roads:
        return

    def nearest_road(fall: Fall) -> str:
        return min(view.arena.roads, key=lambda x: abs(complex(*x.points[-1]) - fall.at)).name

    ((road, count),) = Counter(map(nearest_road, lost)).most_common(1)
    yield (
        f"You lost {counted(count, 'villager')} nearest the end of the {road} road. "
        "When it is named at dawn, send the banner up it at once."
    )


def _onward(view: View) -> Iterator[str]:
    stronger = [lord for lord in view.rules.warlords.values() if lord.rating > view.warlord.rating]
    if view.result != "win":
        yield "Not one villager was lost. Play it out to the last dusk."
    if stronger:
        yield f"Not one villager was lost. Take on {min(stronger, key=lambda x: x.rating).name}."
    yield "Not one villager was lost, and no warlord is stronger. Try another arena."

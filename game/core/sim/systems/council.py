"""The council: offers wait for a choice, and the cards that are kept bend the rules."""

import numpy as np

from game.core.mechanics.chance import Deck
from game.core.rules.cards import held_with_boons, in_force
from game.core.rules.council import BARE
from game.core.sim.events import Happening
from game.core.sim.state.world import World
from game.core.sim.systems.refitting import set_rules


def offer_cards(world: World) -> None:
    """Each card in an offer is new to the hand, and to the offers that still wait."""
    council, rules = world.council, world.rules.council
    cards = tuple(name for name, card in rules.cards.items() for _ in range(card.copies))
    if not (rules.offer and cards) or world.day % rules.every:
        return
    if council.deck is None or council.deck.cards != cards:
        council.deck = Deck(cards, np.random.default_rng([world.seed, 2]))
    fresh = set(cards).difference(council.hand, *council.offers)
    offer: list[str] = []
    while fresh and len(offer) < rules.offer:
        if (card := council.deck.draw()) in fresh:
            fresh.remove(card)
            offer.append(card)
    if offer:
        council.offers.append(tuple(offer))
        world.report_at(Happening.OFFER, complex(*world.arena.gate or (0, 0)), len(offer))


def keep_card(world: World, place: int) -> None:
    council = world.council
    if not council.offers or place >= len(council.offers[0]):
        return
    held = len(held_with_boons(world.base_rules, council.hand))
    council.hand.append(council.offers.pop(0)[place])
    world.report(Happening.CARD, [world.captain.row])
    if len(held_with_boons(world.base_rules, council.hand)) > held + 1:
        world.report(Happening.BOON, [world.captain.row])
    follow_cards(world)


def follow_cards(world: World) -> None:
    """Puts in force the cards whose condition holds now."""
    if (active := active_cards(world)) != world.council.active:
        set_rules(world, in_force(world.base_rules, world.warlord, active))
        world.council.active = active


def active_cards(world: World) -> tuple[str, ...]:
    if not world.council.hand:
        return ()
    gear, everything = world.captain.gear, world.base_rules.council.everything
    now = {world.weather, gear.name if gear else BARE}
    held = held_with_boons(world.base_rules, world.council.hand)
    return tuple(key for key in held if not everything[key].when or now & {*everything[key].when})

"""How well a bot plays."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Skill:
    reaction: float  # seconds from a warning to answering it
    attention: float  # the share of warnings that it notices
    aim_error: float  # radians
    keenness: float  # the share of its chances to strike that it takes
    sally: float  # how far from a villager it goes to meet monsters
    judgement: float  # how much a monster's nearness to villagers counts against its own
    parries: bool = False
    blocks: bool = True
    tactics: bool = False  # dashes, and weighs shields and leaders
    banner: bool = False
    moves: bool = False
    weather: bool = False  # changes its play with the sky
    cards: bool = False  # weighs an offer; otherwise it keeps the first card
    answers: bool = False  # meets each warlord's signature

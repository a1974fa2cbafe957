"""The Rules tab: a search, the groups, and a control for every rule."""

import re
from collections.abc import Callable, Iterable

from pygame import FRect

from game.core.rules import Rules
from game.core.sim.exhibits import EXHIBITS
from game.core.sim.terrain.arena import ZONES
from game.store.rules import load_rules
from game.ui.graphics import theme
from game.ui.graphics.words import counted, spoken
from game.ui.sandbox.rules.controls import RuleControls
from game.ui.sandbox.rules.curves import RETREAT, CurveEditor
from game.ui.sandbox.rules.saving import FileScene
from game.ui.sandbox.rules.search import MOST_FOUND, search_rules
from game.ui.sandbox.session import Session
from game.ui.sandbox.widgets import Flow, chip, draw_glyph
from game.ui.widgets import Ui

SEARCH, CHANGED = "search", "changed"
WHAT_IFS = (
    "monsters were braver in the forest",
    "guards stuck together",
    "wolves were faster",
)
# What each group is about, and the overlay that shows what a change to it does.
GROUPS = {
    "match": ("days, numbers, winning", ""),
    "roster": ("who starts a match", ""),
    "captain": ("strike, block, dash", ""),
    "combat": ("knock-back, wear", "shield"),
    "criticals": ("streaks of blows", "chance"),
    "shields": ("guard, durability", "shield"),
    "moves": ("what each shield does", "shield"),
    "company": ("guards under the banner", "influence"),
    "bodies": ("shapes for paths", "paths"),
    "kinds": ("health, pace, damage", ""),
    "guards": ("stats, traits, names", "utility"),
    "morale": ("when monsters run", "morale"),
    "influence": ("the grid and its layers", "influence"),
    "landscapes": ("where agents go", "influence"),
    "targets": ("whom agents notice", "utility"),
    "considerations": ("response curves", "utility"),
    "roles": ("what agents do", "utility"),
    "weather": ("the wave, each sky", "weather"),
    "raids": ("growth and cards", "chance"),
    "council": ("cards and boons", ""),
    "warlords": ("depth and decks", "warlord"),
    "arena_offsets": ("ratings by arena", ""),
}
# Small tables that are shown as part of the one that holds them.
_FOLDED = re.compile(rf"\.(curve|picker|preferences|pulls)$|(?<={re.escape(RETREAT)})\.\w+$")


def table_of(key: str) -> str:
    return _FOLDED.sub("", key.rpartition(".")[0])


def _overlay_for(table: str) -> str:
    return GROUPS.get(table.partition(".")[0], ("", ""))[1]


class RulesTab:
    def __init__(
        self,
        session: Session,
        controls: RuleControls,
        curves: CurveEditor,
        visit: Callable[[str], None],
    ) -> None:
        self.session, self.controls, self.curves = session, controls, curves
        self.visit = visit
        """Opens an exhibit under these same rules."""
        self.query = self.group = self.table = ""
        self._keys: list[str] = []
        self._before_reset: Rules | None = None
        self._flow = Flow("rules")

    def search(self, query: str) -> None:
        self.query, self.group, self._flow.to_top = query, "", True
        self._keys = search_rules(self.session.book.listed, query) if query.strip() else []

    def browse(self, group: str) -> None:
        book = self.session.book
        self.query, self.group, self.table, self._flow.to_top = "", group, "", True
        within = [key for key in book.listed if key.startswith(f"{group}.")]
        self._keys = book.changed if group == CHANGED else within

    def draw(self, ui: Ui, area: FRect) -> None:
        book, rules_before = self.session.book, self.session.book.rules
        self._draw_search(ui, area.move_to(height=30))
        with self._flow.within(ui, FRect(area.x, area.y + 38, area.width, area.height - 76)):
            if self.group or self.query.strip():
                self._draw_tables(ui)
            else:
                self._draw_groups(ui)
        book.worth_saving |= book.rules is not rules_before
        self._draw_footer(ui, FRect(area.x, area.bottom - 30, area.width, 30))

    def _draw_search(self, ui: Ui, row: FRect) -> None:
        if self.group or self.query:
            if chip(ui, row.move_to(width=26), "all rules", glyph="left"):
                self.search("")
            row = FRect(row.x + 29, row.y, row.width - 29, row.height)
        hint = f"Search {len(self.session.book.listed)} rules in plain words"
        query, _ = ui.text_field(row, SEARCH, self.query, hint=hint, limit=80)
        if query != self.query:
            self.search(query)

    def _draw_groups(self, ui: Ui) -> None:
        flow = self._flow
        ui.text("What if…", flow.row(20).topleft, theme.BODY, theme.GOLD, face="display")
        for question in WHAT_IFS:
            if _line(ui, flow.row(25, 3), f"{question}?", "", fill=theme.RAISED):
                self.search(question)
        flow.row(2)
        ui.text("Every rule", flow.row(20).topleft, theme.BODY, theme.GOLD, face="display")
        for group in self.session.book.rules.__struct_fields__:
            if _line(ui, flow.row(25, 2), spoken(group), GROUPS.get(group, [""])[0]):
                self.browse(group)

    def _draw_tables(self, ui: Ui) -> None:
        flow, listed = self._flow, self.session.book.listed
        tables: dict[str, list[str]] = {}
        for key in filter(listed.__contains__, self._keys):
            tables.setdefault(table_of(key), []).append(key)
        if not tables:
            nothing = "No rule has been changed." if self.group else "No rule answers to that."
            flow.words(ui, f"{nothing} Try a word such as speed, ogre or rain.", colour=theme.MUTED)
        browsing = self.group not in ("", CHANGED)
        if browsing:
            ui.text(
                spoken(self.group), flow.row(22).topleft, theme.BODY, theme.GOLD, face="display"
            )
        # Tables that open and shut come first, where they can be seen.
        for table in sorted(tables, key=lambda table: table == self.group):
            path = [spoken(part) for part in table.split(".") if part != "actions"]
            if not browsing:
                row, title = flow.row(22), " › ".join(path)
                ui.text(title, row.topleft, theme.BODY, theme.GOLD, face="display", width=row.width)
            elif table != self.group:
                is_open = table == self.table
                row, title = flow.row(25, 6 if is_open else 2), " › ".join(path[1:])
                if _line(ui, row, title, "", "down" if is_open else "right"):
                    self.table = "" if is_open else table
                if not is_open:
                    continue
            elif len(tables) > 1:
                flow.row(2)
            self._draw_table(ui, table, tables[table])
        if tables and not self.session.exhibit:
            self._offer_exhibit(ui, _overlay_for(next(iter(tables))))
        if self.query and len(self._keys) == MOST_FOUND:
            flow.words(ui, "There may be more. Add a word to narrow it.", theme.TINY, theme.MUTED)

    def _draw_table(self, ui: Ui, table: str, keys: Iterable[str]) -> None:
        session, before = self.session, self.session.book.rules
        if table == RETREAT:
            zones = [zone for zone in ZONES if any(f".{zone}." in key for key in keys)]
            self.curves.draw_retreat(ui, self._flow, zones)
            self._flow.words(
                ui, "Drag a curve down for braver monsters.", theme.TINY, theme.FAINT, 8
            )
        elif any(key.startswith(f"{table}.curve.") for key in keys):
            self.curves.draw_response(ui, self._flow, f"{table}.curve")
        for key in keys:
            self.controls.draw(ui, self._flow, key, spoken(key.removeprefix(f"{table}.")))
        # The first change opens the overlay that shows what it does.
        overlay, overlays = _overlay_for(table), session.stage.overlays
        if session.book.rules is not before and overlay and not overlays.active:
            overlays.toggle(overlay)

    def _offer_exhibit(self, ui: Ui, overlay: str) -> None:
        """A match may take a while to show what a change does. An exhibit shows it at once."""
        for name, exhibit in EXHIBITS.items():
            label = f"See it in the {exhibit.title} exhibit"
            if overlay in exhibit.overlays and ui.button(
                self._flow.row(30), label, key="visit", primary=bool(self.session.book.changed)
            ):
                self.visit(name)

    def _draw_footer(self, ui: Ui, row: FRect) -> None:
        book = self.session.book
        changed = len(book.changed)
        third = row.move_to(width=(row.width - 6) / 3)
        listing = self.group == CHANGED
        if chip(ui, third, CHANGED, counted(changed, "change"), lit=listing):
            self.browse("" if listing else CHANGED)
        undo = None if changed else self._before_reset
        if chip(
            ui, third.move(third.width + 3, 0), "reset all", "Undo reset" if undo else "Reset all"
        ):
            self._before_reset = book.rules if changed else None
            book.adopt(undo or load_rules())
        save = third.move_to(right=row.right)
        if chip(ui, save, "save", "Save…" if changed else "Open…", lit=book.unsaved):
            self.session.app.push(FileScene(self.session))


def _line(
    ui: Ui,
    row: FRect,
    title: str,
    aside: str,
    glyph: str = "right",
    fill: theme.Colour = theme.WELL,
) -> bool:
    pressed = ui.pressed(title, row)
    ui.box(row, theme.RAISED_LIT if ui.hovered(row) else fill, radius=6)
    at, room = (row.x + 9, row.centery), row.width - 26
    taken = ui.text(title, at, theme.SMALL, anchor="midleft", width=room)
    if aside:
        at, room = (row.right - 22, row.centery), row.right - 28 - taken.right
        ui.text(aside, at, theme.TINY, theme.MUTED, anchor="midright", width=room)
    draw_glyph(ui, glyph, (row.right - 11, row.centery), theme.GOLD)
    return pressed

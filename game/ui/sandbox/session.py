"""One sitting in the sandbox: joins the timeline, the designer's rules and the stage."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from time import perf_counter
from typing import Any

from game.core.rules import Rules
from game.core.sim.clock import TICK
from game.core.sim.commands import Command, Cue, Edit, SetRules, SetWeather
from game.core.sim.edits import apply
from game.core.sim.events import Happening
from game.core.sim.exhibits import EXHIBITS, open_exhibit
from game.core.sim.exhibits.exhibit import Exhibit
from game.core.sim.match import Sandbox, new_match
from game.core.sim.state.world import World
from game.core.sim.timeline import Timeline
from game.store.arenas import DEFAULT_ARENA, load_arena
from game.store.bots import BotChoice
from game.store.errors import UserError
from game.store.recordings import Playback, Recording, RecordingError
from game.ui.app import App
from game.ui.sandbox.autopilot import Autopilot
from game.ui.sandbox.dialog import DiscardScene
from game.ui.sandbox.rulebook import RuleBook
from game.ui.stage import Stage

FRAME_WORK = 0.06  # seconds of stepping or seeking, after which a frame is drawn regardless
RULES_REST = 0.08  # least seconds between two changes of the rules while a slider is dragged
LOOK_EVERY = 0.25  # seconds between looks at the rules file and the bot's
NEWS_SECONDS = 5.0
TAKEN_OVER = "You have taken over. This is not rated, and the recording is unchanged."


@dataclass(frozen=True)
class Setup:
    exhibit: str | None
    seed: int
    agents: int | None
    arena: str | None
    warlord: str | None
    recording: Recording | None = None
    at: int | None = None
    """The recording's tick to start from; by default its first."""


class Session:
    def __init__(
        self,
        app: App,
        setup: Setup,
        book: RuleBook,
        overlays: tuple[str, ...] | None,
        bot: BotChoice,
    ) -> None:
        self.app, self.setup, self.book, self.bot = app, setup, book, Autopilot(bot)
        self._outdated_until = 0
        """What was recorded before this tick was played by the bot's file as it used to be."""
        self.by_hand = self.opens_paused = False
        self.edited = False
        """Whether the field holds work of the designer's, which no file does."""
        self.held = False
        """Time stands still while something is being dragged."""
        self.news, self.news_is_bad = "", False
        self.seeking: int | None = None
        self._news_left = self._rules_rest = self._until_look = 0.0
        self.scene_name = self.note = ""
        """What a scene would be saved with."""
        self.timeline = self._new_timeline(setup)
        if setup.recording:
            book.start_from(self.world.base_rules)
            name = self.world.mode.name if self.exhibit else None
            self.setup = replace(setup, exhibit=name, seed=self.world.seed)
            self.note = setup.recording.header.note
        self._taken_over_at = self.world.tick
        self._applied = book.rules
        """The book's rules when they were last passed to the world."""
        self.rules = self.world.base_rules
        """The book's rules as the world is to have them: an exhibit may hold a few."""
        usual = self.exhibit.overlays if self.exhibit else ()
        self.stage = Stage(app, self.world, usual if overlays is None else overlays)
        self.stage.clock.paused = bool(setup.recording) and not self.watching

    @property
    def world(self) -> World:
        return self.timeline.world

    @property
    def exhibit(self) -> Exhibit | None:
        return self.world.mode if isinstance(self.world.mode, Exhibit) else None

    @property
    def rules_differ(self) -> bool:
        """True after a rewind to before a change. Playing on brings the change back."""
        return self.world.base_rules != self.rules

    @property
    def watching(self) -> bool:
        return isinstance(self.timeline, Playback)

    def take_over(self) -> None:
        """Leaves the recording, and goes on from the moment that is on the screen."""
        if self.watching:
            self._play_on(Timeline(self.world))

    def _play_on(self, timeline: Timeline) -> None:
        self.timeline, self._taken_over_at, self.seeking = timeline, self.world.tick, None
        self.tell(TAKEN_OVER)

    def watch_again(self) -> None:
        self.discard_field(partial(self._restart, replace(self.setup, at=self._taken_over_at)))

    def world_under_present_rules(self) -> World:
        world = self.world.copy()
        if self.rules_differ and not self.watching:
            apply(world, SetRules(self.rules))
        return world

    def tell(self, news: str, *, bad: bool = False) -> None:
        self.news, self.news_is_bad, self._news_left = news, bad, NEWS_SECONDS + len(news) / 30

    def discard_field(self, go_on: Callable[[], None]) -> None:
        """Goes on to something that loses the field, but asks first if it has been edited."""
        if self.edited:
            self.app.push(DiscardScene(self.app, go_on))
        else:
            go_on()

    def restart(self, **changes: Any) -> None:
        """Begins again under the present rules, with any changes to the setup."""
        recording = None if changes else self.setup.recording
        setup = replace(self.setup, recording=recording, at=None, **changes)
        self.discard_field(partial(self._restart, setup))

    def _restart(self, setup: Setup) -> None:
        try:
            self.timeline = self._new_timeline(setup)
        except ValueError as error:
            self.tell(str(error), bad=True)
            return
        self._applied, self.seeking = self.book.rules, None
        if setup.recording:  # it keeps its own rules until it is played on from
            self.edited, self.stage.clock.paused = False, True
        else:
            if setup != self.setup:
                self.stage = Stage(self.app, self.world, self.stage.overlays.active)
            self.setup, self.rules = setup, self.world.base_rules
            self.edited = self.stage.clock.paused = False
        self._jumped()
        if self.opens_paused:
            self.open_paused()

    def open_paused(self) -> None:
        """Now and at each restart. A new world plays one tick first, to plan its raids."""
        self.opens_paused = self.stage.clock.paused = True
        if not (self.timeline.end or self.setup.recording):
            self._tick()

    def edit(self, edit: Edit, *, amend: bool = False) -> bool:
        """False, with the reason told, if it cannot be made."""
        self.seeking = None
        timeline = Timeline(self.world) if self.watching else self.timeline
        try:
            timeline.edit(edit, amend=amend)
        except ValueError as error:
            self.tell(f"That cannot be done: {error}.", bad=True)
            return False
        if self.watching:
            self._play_on(timeline)
        self.stage.world = self.world
        self.edited |= not isinstance(edit, SetRules | SetWeather | Cue)
        return True

    def change_rules(self, changes: Mapping[str, Any]) -> None:
        try:
            self.book.change(changes)
        except UserError as error:
            self.tell(str(error), bad=True)

    def seek(self, tick: int) -> None:
        self.seeking = min(max(tick, self.timeline.start), self.timeline.end)

    def nudge(self, ticks: int) -> None:
        """Pauses, and goes so many ticks back or, past the end, plays one more."""
        self.stage.clock.paused = True
        if ticks > 0 and self.seeking is None and self.world.tick == self.timeline.end:
            self._apply_rules()
            self._tick()
        else:
            self.rewind(-ticks)

    def rewind(self, ticks: int) -> None:
        self.seek((self.world.tick if self.seeking is None else self.seeking) - ticks)

    def update(self, seconds: float) -> None:
        self._news_left -= seconds
        self._rules_rest -= seconds
        if self._news_left <= 0:
            self.news = ""
        self._watch_file(seconds)
        with self.reading():
            self._pass_time(seconds)
        self.stage.animate(seconds)

    @contextmanager
    def reading(self) -> Iterator[None]:
        """A recording's snapshots are checked as they are reached. A bad one starts it again."""
        try:
            yield
        except RecordingError as error:
            self._restart(self.setup)
            self.stage.overlays.selected = None  # or its history would reach that one again
            self.tell(str(error), bad=True)

    def _pass_time(self, seconds: float) -> None:
        deadline, clock = perf_counter() + FRAME_WORK, self.stage.clock
        if self.seeking is not None:
            while self.seeking is not None and perf_counter() < deadline:
                if self.timeline.approach(self.seeking):
                    self.seeking = None
            self._jumped()
        elif not self.held:
            if self._rules_rest <= 0 and (self.book.rules is not self._applied or not clock.paused):
                self._apply_rules()
            for _ in range(clock.ticks(seconds)):
                self._tick()
                if clock.paused or perf_counter() > deadline:
                    break

    def fast_forward(self, ticks: int) -> None:
        for _ in range(ticks):
            self._tick()
            self.stage.animate(TICK)
            if self.bot.trouble:
                break

    def _tick(self) -> None:
        if self.by_hand:
            self.take_over()
        if self.watching and self.world.tick == self.timeline.end:
            self.stage.clock.paused = True
            return
        if (command := self._command()) is None:  # the bot has failed
            self.stage.clock.paused, self.news = True, ""
            return
        events = self.timeline.step(command, self.stage.overlays.step_timer)
        self.stage.world = self.world
        self.stage.present(events)
        if not self.watching and any(event.what == Happening.END for event in events):
            self.stage.clock.paused = True

    def _command(self) -> Command | None:
        if self.by_hand:
            return self.stage.command()
        # The recorded commands come first, so that the same happens until something is changed.
        recorded = self.timeline.commands.get(self.world.tick)
        self._outdated_until = min(self._outdated_until, self.timeline.end)
        if recorded and self.world.tick >= self._outdated_until:
            return recorded
        return self.world.mode.command(self.world) or self.bot.command(self.world)

    def _apply_rules(self) -> None:
        began, rules, before = perf_counter(), self.book.rules, self.rules
        if rules is not self._applied:
            self.rules = self._staged(rules)
        elif self.watching:
            return
        if self.rules_differ:
            made = self.timeline.edits.get(self.world.tick, [])
            if not self.edit(
                SetRules(self.rules), amend=bool(made) and made[-1] == SetRules(before)
            ):
                self.book.adopt(self._applied)
                self.rules = before
            self._rules_rest = max(RULES_REST, 3 * (perf_counter() - began))
        self._applied = self.book.rules

    def _watch_file(self, seconds: float) -> None:
        self._until_look -= seconds
        if self._until_look <= 0:
            self._until_look = LOOK_EVERY
            failed = bool(self.bot.trouble)
            if self.bot.reload():
                self.take_over()
                self._outdated_until = self.timeline.end
                self.stage.clock.paused &= not failed
                self.tell(f"Reloaded {self.bot.name}. It takes over here; restart to see it all.")
            dropped = self.book.reload()
            if dropped is not None and self.book.path:
                news = f"Reloaded {self.book.path.name}."
                if dropped:
                    lost = ", ".join(f"{key} = {value}" for key, value in dropped.items())
                    news += f" It overrules your unsaved {lost}."
                self.tell(news, bad=bool(dropped))

    def _jumped(self) -> None:
        self.stage.world = self.world
        self.stage.renderer.reset()
        self.bot.forget()  # it remembers a route from another time

    def _staged(self, rules: Rules) -> Rules:
        return EXHIBITS[self.setup.exhibit].staged(rules) if self.setup.exhibit else rules

    def _new_timeline(self, setup: Setup) -> Timeline:
        if not (recording := setup.recording):
            return Timeline(self._new_world(setup))
        playback = Playback(recording, recording.start if setup.at is None else setup.at)
        return playback if recording.commands else Timeline(playback.world)

    def _new_world(self, setup: Setup) -> World:
        rules = self.book.rules
        if setup.exhibit:
            return open_exhibit(setup.exhibit, rules, setup.seed, setup.agents)
        warlord = setup.warlord if setup.warlord in rules.warlords else None
        return new_match(
            rules, load_arena(setup.arena or DEFAULT_ARENA, rules), setup.seed, warlord, Sandbox
        )

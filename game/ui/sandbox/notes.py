"""The notes at the foot of the field: trouble with a file, news, and why time has stopped."""

from pygame import FRect

from game.ui.graphics import theme
from game.ui.sandbox.session import Session
from game.ui.sandbox.widgets import draw_note
from game.ui.widgets import Ui


def draw_notes(ui: Ui, field: FRect, session: Session) -> None:
    if session.book.trouble:
        trouble = f"{session.book.trouble}\nThe last good rules stay until it is mended."
        field = draw_note(ui, trouble, field, theme.BAD)
    if session.bot.trouble:
        trouble = f"{session.bot.trouble}\nMend the file and save it."
        field = draw_note(ui, trouble, field, theme.BAD)
    if session.news:
        edge = theme.BAD if session.news_is_bad else theme.GOLD
        draw_note(ui, session.news, field, edge)
    elif session.watching:
        if session.world.tick == session.timeline.end:
            how = f"a {session.world.result}" if session.world.result else "no result"
            draw_note(ui, f"The recording ends here, with {how}.", field, theme.GOLD)
    elif session.stage.clock.paused and session.rules_differ:
        draw_note(
            ui, "This was before your change. Play on to see what it does.", field, theme.GOLD
        )
    elif session.stage.clock.paused and (result := session.world.result):
        ended = f"The match is a {result}. Rewind and change it, or restart."
        draw_note(ui, ended, field, theme.GOLD)

"""The commands. Their modules import lazily, so that all of them start quickly."""

import typer

from game.cli import check, export, ladder, league, simulate, sweep, window

app = typer.Typer(
    help="Shieldfall: an arena game in which the maths is the game. With no command, it opens.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.callback(invoke_without_command=True)(window.title)
app.command()(window.play)
app.command()(window.sandbox)
app.command()(simulate.simulate)
app.command()(window.screenshot)
app.command()(export.export)
app.command()(check.check)
app.command()(sweep.sweep)
app.command()(league.league)
app.add_typer(ladder.app, name="ladder")

"""The commands for whoever keeps the bot running."""

from bot.cli.app import AsJson, app, execute


@app.command()
def status(as_json: AsJson = False) -> None:
    """Show what is stored, what is waiting and what has been spent."""
    from bot.commands.status import status

    execute(lambda settings: status(settings, as_json=as_json))

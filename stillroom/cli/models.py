"""The command that downloads a pretrained model."""

import click

from stillroom.jobs.pretrained import THEME_MODEL, VOICE


@click.command()
@click.option("--voice", is_flag=True, help="Fetch the built-in voice instead.")
def download_model(voice: bool) -> None:
    """Fetch the model that suggests themes by meaning. It then runs on this computer."""
    model = VOICE if voice else THEME_MODEL
    model.require_libraries()
    model.download()
    if voice:
        click.echo("The voice is ready. Scripts can now be recorded in it.")
    else:
        click.echo("The model is ready. Reviews can now suggest themes.")

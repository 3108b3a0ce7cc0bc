"""The commands that start Stillroom: `serve`, `demo`, `open`, and `shortcut` for the icon that runs `open`."""

import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from stillroom.cli.could_not_start import show_in_browser
from stillroom.cli.domain import site_for
from stillroom.cli.launch import CreateApp, launch
from stillroom.cli.options import how_it_runs, option, where_it_is_reached, where_it_stores
from stillroom.refusal import Refusal
from stillroom.settings import CannotStart, Settings


@click.command()
@where_it_is_reached
@where_it_stores
@option("--redis", metavar="URL", help="Share rooms with other processes.")
@option("--trust-proxy", is_flag=True, help="Believe the X-Forwarded-* headers of one proxy.")
@option("--anywhere", is_flag=True, help="Publish through Tailscale Funnel, until Stillroom stops.")
@option("--domain", metavar="NAME", help="Serve https at this name, with Caddy.")
@option("--http-port", default=80, type=click.IntRange(1, 65535), help="With --domain.")
@option("--https-port", default=443, type=click.IntRange(1, 65535), help="With --domain.")
@option("--acme-url", metavar="URL", help="With --domain, the authority to ask in place of Let's Encrypt.")
@how_it_runs
@click.pass_obj
def serve(create_app: CreateApp, /, no_browser: bool, **options: Any) -> None:
    """Start Stillroom and open its console."""
    for_caddy = {name: options.pop(name) for name in ("domain", "http_port", "https_port", "acme_url")}
    settings, site = Settings(**options), None
    if sum(map(bool, [settings.anywhere, for_caddy["domain"], settings.public_url or settings.trust_proxy])) > 1:
        raise CannotStart("Choose one of --anywhere, --domain, and a proxy of your own (--public-url, --trust-proxy).")
    if for_caddy["domain"]:
        site = site_for(host=settings.host, **for_caddy)
        settings = replace(settings, host="127.0.0.1", public_url=site.address, trust_proxy=True)
    launch(create_app, settings, with_browser=not (no_browser or site), site=site)


@click.command()
@where_it_is_reached
@how_it_runs
@click.pass_obj
def demo(create_app: CreateApp, /, no_browser: bool, **options: Any) -> None:
    """Explore a course, its report and a live room, all made up. Nothing is kept."""
    with tempfile.TemporaryDirectory(prefix="stillroom-demo-") as folder:
        launch(create_app, Settings(**options, data=Path(folder), demo=True), with_browser=not no_browser)


@click.command("open")
@where_it_is_reached
@where_it_stores
@option("--key", hidden=True)
@click.pass_obj
def open_console(create_app: CreateApp, /, **options: Any) -> None:
    """Open the console, and start Stillroom first unless it is running. The desktop icon does this."""
    try:
        launch(create_app, Settings(**options, engine="eventlet"), with_browser=True, any_port=True)
    except (CannotStart, Refusal) as problem:
        show_in_browser(problem)
        raise


@click.command()
@where_it_is_reached
@where_it_stores
def shortcut(data: Path, **others: Any) -> None:
    """Put an icon on the desktop that opens the console. It keeps the options given here."""
    from stillroom.cli.desktop.shortcut import make_shortcut

    chosen = {"data": data.absolute(), **others}
    options = [f"--{name.replace('_', '-')}={value}" for name, value in chosen.items() if value is not None]
    click.echo(f"Made {make_shortcut(data.absolute(), options)}. Open it to start Stillroom, and press Quit to stop.")

"""`exgen serve`."""

import gc
import logging
import signal
import socket
import sys
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

import click

from exgen.cli.output import inert
from exgen.course.folder import open_course
from exgen.errors import ExgenError


def _origin(_: click.Context, __: click.Parameter, url: str | None) -> str | None:
    if url is None:
        return None
    with suppress(ValueError):
        parts = urlsplit(url.strip())
        bare = not (parts.path.strip("/") or parts.query or parts.fragment or parts.username)
        if parts.scheme in ("http", "https") and parts.hostname and bare and parts.port != 0:
            usual = ":443" if parts.scheme == "https" else ":80"
            return f"{parts.scheme}://{parts.netloc.lower().removesuffix(usual)}"
    raise click.BadParameter("write the server's address with no path, such as https://exgen.example.edu.")


url_option = click.option(
    "--url", envvar="EXGEN_URL", show_envvar=True, callback=_origin, help="The address at which users reach the server."
)


@click.command("serve")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 picks a free one.")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@url_option
def serve_command(port: int, host: str, url: str | None) -> None:
    """Serve the course to students, staff and an LMS, until Ctrl-C."""
    from exgen.server.app import create_app, run

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    with open_course() as course, _listen(host, port) as listener:
        address, port = listener.getsockname()[:2]
        local = f"http://{f'[{address}]' if ':' in address else address}:{port}"
        for trouble in course.troubles():
            click.echo(f"Warning: {trouble}", err=True)
        if not ip_address(address).is_loopback and not (url or "").startswith("https:"):
            click.echo(
                "Warning: tokens would cross the network unencrypted. Put TLS in front, and give --url.", err=True
            )

        def ready() -> None:
            gc.freeze()  # or every full collection would walk all that was imported
            click.echo(f"Serving {inert(course.title)} at {local}" + (f" for {url}" if url else ""))
            click.echo(
                "Sign in with a token from `exgen token STUDENT` or `exgen token --staff NAME`. Ctrl-C stops it."
            )

        signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # uvicorn raises it again, and a snapshot is still to come
        with suppress(KeyboardInterrupt):
            run(create_app(course, url), listener, ready)


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (")[0]
        raise ExgenError(f"Cannot listen on {host}, port {port}: {cause}. Try another --port or --host.") from None

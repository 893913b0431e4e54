"""`exgen completion`."""

import click
from click.shell_completion import shell_complete

from exgen.cli import main


@click.command("completion")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def completion_command(shell: str) -> None:
    """Print the script with which SHELL completes commands, options, problems and assignments.

    \b
    bash, in ~/.bashrc:  eval "$(exgen completion bash)"
    zsh, in ~/.zshrc:    eval "$(exgen completion zsh)"
    fish, once:          exgen completion fish > ~/.config/fish/completions/exgen.fish
    """
    shell_complete(main, {}, "exgen", "_EXGEN_COMPLETE", f"{shell}_source")

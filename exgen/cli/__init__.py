"""The `exgen` command. A command's module is imported only when it is called, so that start-up stays quick."""

import atexit
import errno
import gc
import io
import os
import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

import click

from exgen import __version__
from exgen.errors import ExgenError
from exgen.suggesting import suggest

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

# Who uses it, then each command's module and summary. The module has a click command named `NAME_command`.
COMMANDS = {
    "Try": {
        "demo": ("demo", "Run a small sample course from start to finish."),
        "list": ("browse", "List the problems."),
        "show": ("browse", "Show one instance of a problem."),
        "compare": ("compare", "Grade an answer against a reference."),
        "gallery": ("gallery", "Write a page with every problem, solved."),
        "completion": ("completion", "Print the script with which a shell completes exgen's words."),
    },
    "Author": {
        "new": ("author", "Start a problem file."),
        "check": ("check", "Verify problems on many instances."),
        "preview": ("author", "Watch a problem in the browser as you edit it."),
        "schema": ("author", "Print the JSON Schema of a problem file."),
    },
    "Teach": {
        "init": ("init", "Start a course, or copy one to a new term."),
        "roster": ("roster", "Import and list students."),
        "build": ("build", "Write each student's sheet and key."),
        "grade": ("grade", "Mark handed-in answers."),
        "gradebook": ("gradebook", "Show scores, or fill in an LMS's gradebook file."),
        "report": ("report", "Write a page on how the class did."),
        "review": ("review", "List and settle what needs a person."),
        "history": ("history", "Show what a student saw, typed and scored."),
        "regrade": ("corrections", "Re-mark stored answers against a corrected key."),
        "reissue": ("corrections", "Give students fresh instances."),
        "override": ("corrections", "Set a mark by hand."),
        "withdraw": ("corrections", "Take back hand-ins that were graded by mistake."),
        "extend": ("allowances", "Give a student more time or attempts, or excuse them."),
        "release": ("allowances", "Release an assignment's solutions."),
        "backup": ("backup", "Save the whole course to one file."),
        "restore": ("backup", "Bring back a backup or a snapshot."),
    },
    "Connect": {
        "export": ("export", "Write an assignment as an LMS quiz file."),
        "serve": ("serve", "Serve the course to students, staff and an LMS."),
        "token": ("token", "Make or revoke sign-in tokens."),
        "lti": ("lti", "Connect an LMS by LTI 1.3."),
    },
    "Student": {
        "practice": ("practice", "Practise, with hints and worked solutions."),
        "login": ("student", "Sign in to a course's server."),
        "logout": ("student", "Forget a course's sign-in on this computer."),
        "fetch": ("student", "Save your sheet and a blank answers file."),
        "submit": ("student", "Send answers and see the verdicts."),
        "status": ("student", "Show your scores and deadlines."),
        "proofread": ("student", "Check that an answers file is readable before you hand it in."),
    },
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for group in COMMANDS.values() for name in group]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for group in COMMANDS.values():
            if cmd_name in group:
                module = import_module(f"exgen.cli.{group[cmd_name][0]}")
                command: click.Command = getattr(module, f"{cmd_name}_command")
                return command
        if ctx.resilient_parsing or cmd_name.startswith("-"):
            return None
        hint = suggest(cmd_name, self.list_commands(ctx))
        raise click.UsageError(f"No such command `{cmd_name}`. {hint}".strip(), ctx)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for users, group in COMMANDS.items():
            with formatter.section(users):
                formatter.write_dl([(name.ljust(10), summary) for name, (_, summary) in group.items()])

    def shell_complete(self, ctx: click.Context, incomplete: str) -> "list[CompletionItem]":
        """From the table, since click's own way imports every command."""
        from click.shell_completion import CompletionItem

        commands = [(name, summary) for group in COMMANDS.values() for name, (_, summary) in group.items()]
        offered = [CompletionItem(name, help=summary) for name, summary in commands if name.startswith(incomplete)]
        return offered + click.Command.shell_complete(self, ctx, incomplete)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ExgenError as error:
            raise click.ClickException(str(error)) from None
        except OSError as error:
            if error.errno == errno.EPIPE:  # click ends quietly when a pager closes
                raise
            from exgen.saving import explained

            raise click.ClickException(explained(error)) from None
        except KeyboardInterrupt:
            raise click.ClickException("Interrupted. Nothing is half saved; run the command again to finish.") from None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="exgen")
def main() -> None:
    """Generate, verify and grade exercises in learning theory and probability."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a Windows pipe would otherwise refuse ε
            stream.reconfigure(encoding="utf-8")


def run() -> None:
    """The process's entry point, with the settings that take a fifth off its start-up and exit."""
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # or it scans every installed package for one
    gc.set_threshold(100_000)  # imports make many objects and little garbage
    atexit.register(gc.freeze)
    main(prog_name="exgen")

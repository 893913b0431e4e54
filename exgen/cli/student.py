"""A student's commands for a course: `login`, `logout`, `fetch`, `submit`, `status` and `proofread`."""

import re
import sys
from dataclasses import asdict, replace
from pathlib import Path

import click

from exgen.cli import student_report as report
from exgen.cli.asking import at_terminal, heading, say
from exgen.cli.output import json_option, print_json
from exgen.cli.student_home import Account, accounts, drafts, forget, origin, save_account
from exgen.errors import ExgenError
from exgen.rendering.markdown import printable

SUFFIXES = {"pdf": ".pdf", "html": ".html", "markdown": ".md", "text": ".txt"}

course_option = click.option("--course", help="Part of its title or address, if you are signed in to several.")


def _name(name: str) -> str:
    """It becomes part of an address and of a file's name."""
    if not (name.strip(". ") and name.isprintable() and not re.search(r"[/\\:]", name)):
        raise click.BadParameter("give a name from `exgen status`, such as hw1.")
    return name


@click.command("login")
@click.argument("url")
@click.option("--token", help="Without it you are asked, which keeps the token out of your shell's history.")
def login_command(url: str, token: str | None) -> None:
    """Sign in to the course at URL, with the token that its staff or its Terminal page gave you."""
    from exgen.cli.student_client import Client

    address = origin(url)
    if token is None and "#exl_" in url:
        token = url
    if token is None:
        token = click.prompt("Token (it stays hidden)", hide_input=True) if at_terminal() else _piped()
    if "#" in token:
        raise ExgenError("That is a link for a browser. Open it, and get a token on the page Terminal.")
    if not (found := re.search(r"exg_[\w-]{1,500}", token, re.ASCII)):  # whatever was copied along with it
        raise ExgenError("That is not a token. It is one word that starts with exg_.")
    with Client(Account(address, found[0])) as client:
        me = client.me()
    if me.role != "student":
        raise ExgenError("That token is for staff, who sign in with a browser. These commands need a student's.")
    save_account(replace(client.account, course=me.course, student=me.id))
    click.echo(f"Signed in to {me.course} as {me.name or me.id}. `exgen status` lists your assignments.")


def _piped() -> str:
    return sys.stdin.buffer.readline(1000).decode(errors="replace")


@click.command("logout")
@click.argument("course", required=False)
def logout_command(course: str | None) -> None:
    """Forget a sign-in on this computer. COURSE is part of its title or address, if there are several."""
    account, *others = accounts(course)
    if others:
        raise ExgenError(f"Say which course, by its title or address: {', '.join(map(str, [account, *others]))}.")
    forget(account)
    click.echo(f"Signed out of {account}.")


@click.command("fetch")
@click.argument("assignment", type=_name)
@click.option("--format", type=click.Choice(list(SUFFIXES)), default="pdf", show_default=True, help="Of the sheet.")
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), default=".", help="The folder to save in.")
@course_option
@json_option
def fetch_command(assignment: str, format: str, out: Path, course: str | None, as_json: bool) -> None:
    """Save your sheet for ASSIGNMENT and a blank answers file. Nothing that you have written is overwritten."""
    from exgen.cli.student_client import Refused, client_for
    from exgen.cli.student_files import save_answers, save_sheet

    with client_for(assignment, course) as client:
        work = client.work(assignment)
        try:
            content, code = client.download(assignment, f"sheet?format={format}")
        except Refused as error:
            if error.code != "no-font":
                raise
            format = "html"
            content, code = client.download(assignment, "sheet?format=html")
        blank, other = client.download(assignment, "answers-file")
    if not work.sheet == code == other:
        raise ExgenError("Your sheet was reissued just now. Fetch it again.")
    sheet = save_sheet(out, assignment, SUFFIXES[format], content if format == "pdf" else _as_text(content))
    answers, kept = save_answers(out, assignment, code, _as_text(blank))
    if as_json:
        return print_json({"sheet": str(sheet), "answers": str(answers), "code": code, "kept": kept})
    click.echo(f"{click.style(work.standing.title, bold=True)}  {report.deadline(work.standing)}")
    click.echo(f"Sheet:    {sheet}\nAnswers:  {answers}" + " (yours, left as it was)" * kept)
    if answers.name != f"{assignment}.answers.txt":
        click.echo(f"{assignment}.answers.txt holds work on another sheet, so it is left as it was.")
    words = (f'"{word}"' if " " in word else word for word in (assignment, str(answers)))
    return click.echo(f"Fill it in, then run: exgen submit {' '.join(words)}")


def _as_text(content: bytes) -> bytes:
    """Harmless also when it is printed with `cat`."""
    return printable(content.decode(errors="replace")).encode()


@click.command("submit")
@click.argument("assignment")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path), required=False)
@click.option("--yes", "-y", is_flag=True, help="Send without asking first, as in a script or with --json.")
@click.option("--dry-run", is_flag=True, help="Only show how the answers are read.")
@course_option
@json_option
def submit_command(
    assignment: str, file: Path | None, yes: bool, dry_run: bool, course: str | None, as_json: bool
) -> None:
    """Send the answers in FILE, or without one, type them part by part. FILE alone will do: it names its assignment.

    You see how each is read before it is sent. A blank, unreadable or repeated answer uses no attempt.
    """
    from exgen.cli.student_sending import send_file, send_typed

    asks = at_terminal() and not (yes or as_json)
    name: str | None = assignment
    if assignment.lower().endswith(".txt"):  # the file came alone, or first
        name, file = str(file) if file else None, Path(assignment)
    if file:
        clean = send_file(name, file, course, asks=asks, dry_run=dry_run, as_json=as_json)
    elif as_json:
        raise click.UsageError("--json needs a FILE.")
    else:
        clean = send_typed(_name(assignment), course, asks=asks, dry_run=dry_run)
    raise click.exceptions.Exit(0 if clean else 1)


@click.command("status")
@click.argument("assignment", required=False, type=_name)
@course_option
@json_option
def status_command(assignment: str | None, course: str | None, as_json: bool) -> None:
    """Show your scores, and deadlines in your own time zone.

    With ASSIGNMENT: each answer, verdict and receipt, and the solutions once they are out.
    """
    from exgen.cli.student_client import Client, client_for

    if assignment:
        with client_for(assignment, course) as client:
            work = client.work(assignment)
        if as_json:
            return print_json(work.model_dump(mode="json"))
        return report.show_work(work, drafts(client.account, assignment, work.sheet))
    rows, troubles = [], []
    for account in accounts(course):
        try:
            with Client(account) as client:
                standings = client.standings()
        except ExgenError as error:  # one course that is down does not hide the others
            troubles.append(f"{account.course}: {error}")
            continue
        rows += [{"course": account.course, "url": account.url, **each.model_dump(mode="json")} for each in standings]
        if not as_json:
            heading(account.course, f"{account.student} at {account.url}")
            report.show_standings(standings)
            for each in standings:
                if each.state != "closed":
                    report.remind(each.assignment, drafts(account, each.assignment))
    if as_json:
        print_json(rows)
    if troubles:
        raise ExgenError("\n".join(troubles))
    return None


@click.command("proofread")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@json_option
def proofread_command(file: Path, as_json: bool) -> None:
    """Show how each answer in FILE will be read. It needs no server, and cannot tell whether an answer is right."""
    from exgen.cli.student_files import faults, proofread
    from exgen.course.answer_file import read_answers

    parsed = read_answers(file)
    parts, found = proofread(parsed), faults(parsed)
    for name in ("student", "assignment", "sheet"):
        if not getattr(parsed, name) and name not in parsed.conflicts:
            found.append(f"The line `{name}: ...` is missing or empty. Fill it in, from your sheet or the blank file.")
    answered = [each for each in parts if each.result != "blank"]
    if not answered and not parsed.conflicts:
        found.append("The file has no answers in it. Has it been saved?")
    if answered and not parsed.forms:
        found.append("The `#:` lines at the end of the blank file are gone. Copy them back to check your answers.")
    mend = len(found) + sum(each.result in ("invalid", "unknown-label") for each in parts)
    if as_json:
        header = {"student": parsed.student, "assignment": parsed.assignment, "sheet": parsed.sheet}
        print_json({"ready": not mend, **header, "parts": list(map(asdict, parts)), "faults": found})
    else:
        report.show_readings(answered, [each.label for each in parts if each.result == "blank"])
        for fault in found:
            say(fault, margin="")
        click.echo()
        if mend:
            say("", f"{report.counted(mend, 'thing')} to mend before you hand it in.", "yellow", margin="")
        else:
            read = sum(each.result == "readable" for each in parts)
            lead = f"{read} of {report.counted(len(answered), 'answer')} can be read."
            say("Check that each says what you meant.", lead, "green", margin="")
    raise click.exceptions.Exit(1 if mend else 0)

"""`exgen lti`."""

from collections.abc import Callable
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

import click

from exgen.cli.output import inert, json_option, print_json, print_table
from exgen.cli.serve import url_option
from exgen.course.clock import show_time
from exgen.course.folder import Course, open_course
from exgen.course.students import describe, leave, student, students
from exgen.errors import ExgenError
from exgen.lms.lti import contexts, keys, members, passback, platforms, registration
from exgen.lms.lti.contexts import Context
from exgen.lms.lti.messages import CUSTOM
from exgen.lms.lti.status import Status, status
from exgen.lms.lti.syncing import sync
from exgen.lms.lti.web import origin_of
from exgen.server import tokens

private_option = click.option(
    "--private", is_flag=True, help="Let this LMS be at a private address, or use plain HTTP: on a LAN, or for a trial."
)


def _required(name: str, help: str) -> Callable[[Any], Any]:
    return click.option(name, required=True, callback=lambda _, __, text: text.strip(), help=help)


def _public_url(url: str | None) -> str:
    if url is None:
        raise click.UsageError("The LMS needs the server's address: add --url https://exgen.example.edu.")
    return url


@click.group("lti")
def lti_command() -> None:
    """Connect an LMS by LTI 1.3.

    Register the LMS with `invite`, or with `urls` and `add`. Then open exgen from the LMS's course as its instructor,
    and run the `bind` command that it shows.
    """


@lti_command.command("invite")
@click.argument("name")
@url_option
@private_option
def invite_command(name: str, url: str | None, private: bool) -> None:
    """Print an address with which an LMS registers itself, once. NAME is yours for it, such as moodle."""
    with open_course() as course:
        click.echo(registration.invite(course, _public_url(url), name, private=private))
    click.echo(
        f"Give this to the LMS's administrator, and keep `exgen serve` running. It lasts {registration.DAYS} days.",
        err=True,
    )


@lti_command.command("urls")
@click.argument("name")
@url_option
@json_option
def urls_command(name: str, url: str | None, as_json: bool) -> None:
    """Print what to type into an LMS that is to be registered by hand as NAME."""
    platforms.check_name(name)
    urls = platforms.tool_urls(_public_url(url), name)
    if as_json:
        return print_json(urls | {"custom": CUSTOM})
    labels = {"login": "Login URL", "launch": "Launch, redirect and deep linking URL", "keys": "Public key set URL"}
    custom = [["Custom parameter", f"{key}={value}"] for key, value in CUSTOM.items()]
    return print_table(["Setting", "Value"], [[labels[key], value] for key, value in urls.items()] + custom)


@lti_command.command("add")
@click.argument("name")
@_required("--issuer", "The LMS's issuer, or platform id.")
@_required("--client-id", "What the LMS calls this tool.")
@_required("--auth-url", "Its authorization, or authentication request, URL.")
@_required("--token-url", "Its access token URL.")
@_required("--keys-url", "Its public key set URL.")
@click.option("--audience", default="", help="Its OAuth 2 audience, if it gives one, as Brightspace does.")
@private_option
def add_command(audience: str, **told: Any) -> None:
    """Register an LMS by hand as NAME, or correct its registration."""
    with open_course() as course:
        platforms.register(course, platforms.Platform(audience=audience.strip(), **told), replace=True)
        _end_unbound_sessions(course)
    click.echo(f"Registered {told['name']}. Next, open exgen from the LMS's course as its instructor.")


@lti_command.command("remove")
@click.argument("name")
def remove_command(name: str) -> None:
    """Forget a registration, and unbind its courses. Students and their work are kept."""
    with open_course() as course:
        platforms.remove(course, name)
        _end_unbound_sessions(course)
    click.echo(f"Removed {name}.")


@lti_command.command("bind")
@click.argument("code")
@click.option("--framed-by", multiple=True, metavar="URL", help="Another site that shows the LMS's pages to users.")
def bind_command(code: str, framed_by: tuple[str, ...]) -> None:
    """Let in the students and instructors of an LMS course, by the CODE that exgen showed you there."""
    if not all(map(origin_of, framed_by)):
        raise click.BadParameter("write a site's address, such as https://learn.example.edu.", param_hint="--framed-by")
    with open_course() as course:
        context = contexts.bind(course, code, framed_by)
        click.echo(inert(f"Bound {context.title} in {context.platform}. Its instructors are now staff of this course."))
        _sync(course, context)
        _print_doubts(status(course))


@lti_command.command("unbind")
@click.argument("code")
def unbind_command(code: str) -> None:
    """Stop letting in an LMS course, and sending it scores. Students and their work are kept."""
    with open_course() as course:
        context = contexts.named(course, code)
        contexts.amend(course, context.code, bound=False)
        _end_unbound_sessions(course)
    click.echo(inert(f"Unbound {context.title}. Its students stay on the roster until `exgen roster drop`."))


def _end_unbound_sessions(course: Course) -> None:
    ends = tuple(each.staff_name("") for each in contexts.contexts(course, everyone=True).values() if not each.bound)
    held = {holder for role, holder, *_ in tokens.granted(course) if role == "staff" and holder.endswith(ends)}
    tokens.revoke(course, [tokens.Who("staff", holder) for holder in held])


def _sync(course: Course, context: Context) -> bool:
    trouble = sync(course, platforms.platforms(course)[context.platform], context)
    count = sum(each.active and each.context == context.code for each in members.members(course))
    roster = (
        f"{count} learner{'s' * (count != 1)}."
        if context.members_url
        else "it has offered no roster yet. Add an assignment there, and open it once."
    )
    click.echo(inert(f"{context.title}: {trouble or roster}"))
    return not trouble


def _bound(course: Course) -> list[Context]:
    if found := list(contexts.contexts(course).values()):
        return found
    raise ExgenError("No LMS course is bound. Open exgen from one as its instructor, and follow what it says.")


@lti_command.command("sync")
@click.option("--drop-missing", is_flag=True, help="Take those who have left the LMS off the roster. Work is kept.")
def sync_command(drop_missing: bool) -> None:
    """Read the LMS's learners and grade columns now. A running server does so every hour."""
    with open_course() as course:
        read = [_sync(course, context) for context in _bound(course)]
        learners = members.members(course)
        lapsed = {each.student for each in learners} - {each.student for each in learners if each.active}
        gone = {each.id for each in students(course) if each.id in lapsed}
        if gone and drop_missing and all(read):
            click.echo(inert(f"Left, with their work kept: {', '.join(map(describe, leave(course, sorted(gone))))}."))
        elif gone:
            click.echo(
                inert(f"No longer in the LMS, and kept (--drop-missing takes them off): {', '.join(sorted(gone))}.")
            )
        _print_doubts(found := status(course))
    if found.in_doubt or not all(read):
        raise click.exceptions.Exit(1)


@lti_command.command("match")
@click.argument("account", required=False)
@click.argument("person", metavar="[STUDENT]", required=False)
@click.option("--suggested", is_flag=True, help="Accept the suggestion for ACCOUNT, or for everybody who has one.")
@click.option("--new", is_flag=True, help="Make ACCOUNT a new student, or everybody in doubt who has no suggestion.")
@click.option("--lms", metavar="NAME", help="Which LMS, if two have such an account.")
def match_command(account: str | None, person: str | None, suggested: bool, new: bool, lms: str | None) -> None:
    """Say which STUDENT an LMS's ACCOUNT is. `exgen lti status` lists those in doubt."""
    if (person is not None) + suggested + new != 1:
        raise click.UsageError("Give one of ACCOUNT STUDENT, --suggested and --new.")
    with open_course() as course:
        homes = {each.code: each for each in _bound(course) if lms in (None, each.platform)}
        chosen = [each for each in members.members(course) if each.context in homes and account in (None, each.account)]
        if account and len({homes[each.context].lms for each in chosen}) != 1:
            raise ExgenError(
                "Several LMSs have that account. Add --lms." if chosen else f"There is no account {account!r}."
            )
        if person is None:
            chosen = [each for each in chosen if account or (each.active and each.student is None)]
            chosen = [each for each in chosen if bool(each.suggested) == suggested or (account and new)]
        id = person and student(course, person).id
        members.settle(course, [(each, None if new else id or each.suggested) for each in chosen])
        now = {(each.context, each.account): each.student for each in members.members(course)}
        mistaken = {each.student for each in chosen if each.student and each.student != now[each.context, each.account]}
        for kind in ("session", "own", "link"):  # all that the account may have got in the other student's name
            tokens.revoke(course, [tokens.Who("student", former) for former in mistaken], kind)
        click.echo(f"Matched: {len({each.account for each in chosen})}.")
        _print_doubts(status(course))


@lti_command.command("send")
def send_command() -> None:
    """Try every unsent score now. A running server does so by itself."""
    with open_course() as course:
        _bound(course)
        passback.retry_now(course)
        for name in platforms.platforms(course):
            while passback.send_due(course, platforms.platforms(course)[name]):
                pass
        _print_unsent(found := status(course))
    if found.unsent:
        raise click.exceptions.Exit(1)


@lti_command.command("status")
@json_option
def status_command(as_json: bool) -> None:
    """Show the connections, learners in doubt, and unsent scores with why. Exits with 1 if any of them needs a look."""
    with open_course() as course:
        found = status(course)
    if as_json:
        print_json(asdict(found))
    elif not found.platforms:
        click.echo("No LMS is registered. Start with `exgen lti invite NAME --url URL`.")
    else:
        for platform in found.platforms:
            click.echo(inert(f"{platform.name}: {platform.issuer}, client {platform.client_id}"))
            for each in (context for context in found.contexts if context.platform == platform.name):
                state = "bound" if each.bound else f"not bound; first opened by {each.asker or 'an instructor'}"
                click.echo(inert(f"  {each.code}  {each.title} ({state}) {each.trouble * each.bound}".rstrip()))
        _print_doubts(found)
        if any(each.bound for each in found.contexts):
            _print_unsent(found)
    if found.unsent or found.in_doubt or any(each.bound and each.trouble for each in found.contexts):
        raise click.exceptions.Exit(1)


def _print_doubts(found: Status) -> None:
    if found.in_doubt:
        click.echo("These learners cannot get in until `exgen lti match` says which students they are:")
        rows = [[each.account, describe(each.person), each.suggested, each.doubt] for each in found.in_doubt]
        print_table(["Account", "Learner", "Suggested", "Why"], rows)


def _print_unsent(found: Status) -> None:
    for group in found.unsent:
        names = ", ".join(group.students[:5]) + (f" and {len(group.students) - 5} more" if group.students[5:] else "")
        click.echo(inert(f"Unsent: {group.assignment} for {names}. {group.why}"))
    if not found.unsent:
        click.echo("The LMS has every score.")


@lti_command.command("rotate")
@click.option("--now", "at_once", is_flag=True, help="Withdraw the old key at once, because it has leaked.")
def rotate_command(at_once: bool) -> None:
    """Replace the key that signs messages to the LMS. It is published a day before it is used."""
    with open_course() as course:
        starts = datetime.fromtimestamp(keys.rotate(course, at_once=at_once), UTC)
        click.echo(f"The new key signs from {show_time(starts, course.zone)}.")

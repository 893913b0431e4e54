"""`exgen compare`."""

from typing import Any, Literal

import click

from exgen.cli.output import inert, json_option, print_json
from graders import KINDS, BadKey, Kind, Number, Undecided, Verdict

_COLOURS = {"correct": "green", "incorrect": "red"}
_EVIDENCE = {
    "exact": "exact arithmetic",
    "counterexample": "a point where they differ",
    "sampled": "agreement wherever they were compared",
    "proved": "a proof by SymPy",
}


def _domains(_: click.Context, __: click.Parameter, declarations: tuple[str, ...]) -> dict[str, str]:
    domains = {}
    for declaration in declarations:
        name, _equals, domain = (word.strip() for word in declaration.partition("="))
        if not name or not domain:
            raise click.BadParameter(f"write NAME=DOMAIN, such as n=integer:1..40, not `{declaration}`.")
        if name in domains:
            raise click.BadParameter(f"`{name}` is declared twice.")
        domains[name] = domain
    return domains


# A formula may start with a minus sign, which is then no option.
@click.command("compare", context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("reference")
@click.argument("answer")
@click.option(
    "--var",
    "variables",
    multiple=True,
    metavar="NAME=DOMAIN",
    callback=_domains,
    help="Declare a variable: real, positive, probability, integer:A..B or real:A..B.",
)
@click.option(
    "--kind",
    type=click.Choice(["expression", "number", "probability", "integer", "set", "list", "interval"]),
    help="By default expression with --var or --prove, else integer for a whole key, else number.",
)
@click.option("--rtol", metavar="SHARE", help="A number's relative tolerance.  [default: 0.005]")
@click.option("--log", type=click.Choice(["e", "2", "10"]), help="The base of a bare log.  [default: e]")
@click.option("--prove", is_flag=True, help="Accept a formula only with a proof, from SymPy if need be.")
@json_option
def compare_command(
    reference: str,
    answer: str,
    variables: dict[str, str],
    kind: str | None,
    rtol: str | None,
    log: Literal["e", "2", "10"] | None,
    prove: bool,
    as_json: bool,
) -> None:
    """Grade ANSWER against REFERENCE. The exit code is 0 only if it is correct.

    \b
    exgen compare "n*p*(1-p)" "np - np²" --var n=integer:1..40 --var p=probability
    """
    given = {"variables": variables, "rtol": rtol, "log": log, "method": prove and "symbolic"}
    try:
        key = _key(reference, kind, {name: value for name, value in given.items() if value})
    except (BadKey, Undecided) as error:
        unknown = isinstance(error, BadKey) and error.code == "unknown-name"
        raise click.UsageError(inert(str(error)) + " Declare each variable with --var NAME=DOMAIN." * unknown) from None
    verdict = key.grade(answer)
    if as_json:
        shown = ("status", "code", "feedback", "reading", "evidence")
        print_json({name: getattr(verdict, name) for name in shown} | {"score": float(verdict.score), "key": key.key})
    else:
        _show(verdict, key)
    if verdict.status != "correct":
        raise SystemExit(1)


def _key(reference: str, kind: str | None, options: dict[str, Any]) -> Kind[Any]:
    if kind is None and options.keys() & {"variables", "method"}:
        kind = "expression"
    elif kind is None:
        whole = "rtol" not in options and isinstance(Number(reference=reference, **options).value, int)
        kind = "integer" if whole else "number"
    for name in options.keys() - KINDS[kind].__dataclass_fields__.keys():
        flag = {"variables": "var", "method": "prove"}.get(name, name)
        raise click.UsageError(f"--{flag} does not apply to an answer of kind {kind}.")
    return KINDS[kind](reference=reference, **options)


def _show(verdict: Verdict, key: Kind[Any]) -> None:
    share = f" ({verdict.score})" if verdict.status == "partial" else ""
    click.secho(verdict.status + share, fg=_COLOURS.get(verdict.status, "yellow"), bold=True)
    lines = {
        "Expected": key.hint,
        "Key": key.key,
        "Read as": verdict.reading,
        "Evidence": _EVIDENCE.get(verdict.evidence, ""),
        "Feedback": verdict.feedback,
    }
    for label, text in lines.items():
        if text:
            click.echo(f"{label + ':':10}{inert(text)}")

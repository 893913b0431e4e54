"""Coverage-guided fuzzing of every kind's reader: `python tests/graders/fuzz.py -max_total_time=600`. Needs atheris."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import atheris

with atheris.instrument_imports(include=["graders"]):
    import graders as g
    from graders import limits

# Each kind, and answers to start from.
FORMULAS = [
    g.Expression(reference="n*p*(1-p)", variables={"n": "integer:1..40", "k": "integer:0..n", "p": "probability"}),
    g.Expression(reference="abs(x)", variables={"x": "real", "epsilon": "probability", "|H|": "integer:2..99"}),
    g.Number(reference="ln(4)", unit="bits"),
    g.Integer(reference=120),
]
STRUCTURED = [
    g.Set(reference="{1, 2/3, ln(2)}"),
    g.Set(reference="{x1}", universe=("x1", "¬x1", "big tree")),
    g.List(reference="1, 0.5, 3"),
    g.List(reference="+ - +", entries="labels", length=3),
    g.List(reference="1, 2", length=2, names=("w_0", "P(X=1)"), order="increasing"),
    g.List(reference="+ -", entries="labels", length=2, names=("A", "B")),
    g.Table(reference="1, 2; 3, 4", rows=2, columns=2),
    g.Interval(reference="[0, 1) or x > 2"),
    g.Interval(reference="d < 4", variable="d", integers=True, least=0),
    g.Boolean(reference="x1 & ~x2", variables=("x1", "x2", "y")),
    g.Choice(options=("1/2", "none", "big tree"), reference=["1/2"], multiple=True),
    g.Construction(shape="points", reference="(0, 1), (1/2, 0)", prefix="x", verifier=lambda points: None),
    g.Construction(shape="rows", entries="bits", reference="0110, 1010", verifier=lambda rows: None),
]
KEYS = FORMULAS + STRUCTURED
LIMITS = ("too-deep", "too-long")


def grade(data):
    key = KEYS[data[0] % len(KEYS) if data else 0]
    verdict = key.grade(data[1:].decode("utf-8", "ignore"))
    if verdict.status == "invalid":
        assert verdict.feedback
    elif key in FORMULAS and verdict.status != "review":
        again = key.grade(verdict.reading)
        # The reading spells out brackets and signs, which can take an answer near a limit past it.
        assert (again.status, again.reading) == (verdict.status, verdict.reading) or again.code in LIMITS


def main():
    limits.PROOF_SECONDS = 0.5
    tables = "".join(path.read_text("utf-8") for path in Path(__file__).with_name("answers").glob("*.txt"))
    answers = [answer for line in tables.splitlines() if line[:1] in "+-?" for answer in line[2:].split(" ¦ ")]
    seeds = [(at % len(FORMULAS), answer) for at, answer in enumerate(answers)]
    seeds += [(at, text) for at, key in enumerate(KEYS) for text in (key.key, key.latex(key.value), *key.guesses)]
    named = ("w0 = 1, P(X=1) = 2", "(A, B) = (+, -)", "A+, B-", "2 > 1", "(x1, 0)")
    seeds += [(at, text) for at in range(len(FORMULAS), len(KEYS)) for text in named]
    with TemporaryDirectory() as corpus:
        for number, (at, text) in enumerate(seeds):
            Path(corpus, str(number)).write_bytes(bytes([at]) + text.encode())
        atheris.Setup([sys.argv[0], "-max_len=120", "-timeout=20", *sys.argv[1:], corpus], grade)
        atheris.Fuzz()


if __name__ == "__main__":
    main()

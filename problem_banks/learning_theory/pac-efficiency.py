from functools import cache
from typing import Any, NamedTuple

from exgen.problems import Stream
from graders import evaluate

Times = tuple[dict[str, Any], ...]


class Time(NamedTuple):
    """A running time. @ stands for a small power that is drawn."""

    latex: str
    reason: str
    daunting: bool = False  # polynomial, but does not look it
    hidden_cost: bool = False  # polynomial in n alone


POLYNOMIAL = (
    Time(r"\frac{n^{@}}{\epsilon} \ln(1/\delta)", r"the logarithm is smaller than $1/\delta$"),
    Time(r"\frac{s n^{@}}{\epsilon^{2} \delta}", "it is a product of fixed powers"),
    Time(r"\frac{(n + s)^{@}}{\epsilon \delta}", "it expands into a sum of products of fixed powers"),
    Time(r"\frac{n^{@0}}{\epsilon^{@}}", "the powers are high, but fixed", daunting=True),
    Time(r"2^{@0} \cdot \frac{n s}{\epsilon}", "the power of 2 is only a constant", daunting=True),
    Time(r"\frac{2^{@ \log_2(n)}}{\epsilon}", "the numerator equals $n^{@}$", daunting=True),
    Time(r"n \cdot e^{@ \ln(1/\delta)}", r"it equals $n (1/\delta)^{@}$", daunting=True),
    Time(r"\frac{s^{@}}{\epsilon} \ln(3^{n}/\delta)", r"the logarithm equals $n \ln 3 + \ln(1/\delta)$", daunting=True),
)
FASTER_GROWING = (
    Time(r"n^{@} \cdot 2^{1/\epsilon}", r"it is exponential in $1/\epsilon$", hidden_cost=True),
    Time(r"s^{@} \cdot n^{1/\epsilon}", r"the power of $n$ grows with $1/\epsilon$", hidden_cost=True),
    Time(r"\frac{n^{@} \cdot e^{1/\delta}}{\epsilon}", r"it is exponential in $1/\delta$", hidden_cost=True),
    Time(r"\frac{n \cdot @^{s}}{\epsilon}", "it is exponential in $s$", hidden_cost=True),
    Time(r"s^{@} \cdot n^{\ln(1/\delta)}", r"the power of $n$ grows, slowly, with $1/\delta$", hidden_cost=True),
    Time(r"\frac{@^{n}}{\epsilon} \ln(1/\delta)", "it is exponential in $n$"),
    Time(r"\frac{n^{\log_2(n)}}{\epsilon^{@}}", "the power of $n$ grows, slowly, with $n$"),
    Time(r"\frac{2^{\sqrt{n}}}{\delta^{@}}", r"$2^{\sqrt{n}}$ overtakes every fixed power of $n$"),
)


def draw_times(rng: Stream) -> Times:
    count = rng.integer(1, 4)
    picked = [*rng.sample(POLYNOMIAL, count), *rng.sample(FASTER_GROWING, 5 - count)]
    times = []
    for time in rng.shuffled(picked):
        power = str(rng.integer(2, 5))
        filled = time._replace(latex=time.latex.replace("@", power), reason=time.reason.replace("@", power))
        times.append({**filled._asdict(), "efficient": time in POLYNOMIAL})
    return tuple(times)


def typeset(times: Times) -> list[str]:
    return [option(time) for time in times]


def option(time: dict[str, Any]) -> str:
    return f"${time['latex']}$"


def labelled_efficient(times: Times) -> list[str]:
    return [option(time) for time in times if time["efficient"]]


def judged_by_n_alone(times: Times) -> list[str]:
    return [option(time) for time in times if time["efficient"] or time["hidden_cost"]]


def judged_by_looks(times: Times) -> list[str]:
    return [option(time) for time in times if time["efficient"] and not time["daunting"]]


@cache
def polynomial(latex: str) -> bool:
    """With every quantity set to t, squaring t at most doubles the logarithm of a polynomial."""

    def logarithm(t: int) -> Any:
        values = {"n": t, "s": t, "epsilon": evaluate(f"1/{t}", {}), "delta": evaluate(f"1/{t}", {})}
        return evaluate(rf"\ln({latex})", values)

    return float(logarithm(1024)) < 2.01 * float(logarithm(32))


def growing_polynomially(times: Times) -> list[str]:
    return [f"${time['latex']}$" for time in times if polynomial(time["latex"])]

from exgen.problems import Stream


def draw_points(rng: Stream) -> int:
    """How many points lie on the line. Each order of size is as likely, so no one logarithm is a good guess."""
    scale = 1 << rng.integer(3, 11)
    return rng.integer(scale, 2 * scale - 2)

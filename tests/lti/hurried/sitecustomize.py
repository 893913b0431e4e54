"""On the PYTHONPATH of a real `exgen serve`, this shortens its waits and changes nothing else."""

import sys

if "serve" in sys.orig_argv:  # and not its workers
    from exgen.lms.lti import passback, sender

    passback.FIRST_WAIT = 0.1
    sender.TICK, sender.SILENCE, sender.LONGEST_REST = 0.1, 20, 0.2

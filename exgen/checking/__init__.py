"""What stands between a wrong problem and a student."""

from typing import TYPE_CHECKING

from exgen.lazy import lazily

if TYPE_CHECKING:
    from exgen.checking.findings import Finding as Finding
    from exgen.checking.findings import Report as Report
    from exgen.checking.inspecting import issuable as issuable
    from exgen.checking.running import assert_sound as assert_sound
    from exgen.checking.running import check as check
    from exgen.checking.running import check_all as check_all
else:
    __getattr__ = lazily(
        __name__,
        findings=("Finding", "Report"),
        inspecting=("issuable",),
        running=("assert_sound", "check", "check_all"),
    )

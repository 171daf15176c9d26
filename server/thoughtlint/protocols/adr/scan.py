"""The cheap scan for numbered records."""

from thoughtlint.reading.markdown.scan import SignScan


class NumberedScan(SignScan):
    def fits(self, name: str) -> bool:
        return any(map(str.isdigit, name))


SCAN = NumberedScan

"""Regular expressions that cost nothing until they are used. One check uses few of the many that we declare."""

import re
from typing import Any, cast


class _Lazy:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern = pattern
        self._flags = flags

    def __getattr__(self, name: str) -> Any:
        # Kept on the instance, so that from now on a call goes straight to the compiled pattern.
        found = vars(self)[name] = getattr(re.compile(self.pattern, self._flags), name)
        return found


def lazy(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """As `re.compile`. Call the result's own methods: the functions of `re` do not take it."""
    return cast("re.Pattern[str]", _Lazy(pattern, flags))

"""A language server and linter for written reasoning."""

TYPE_CHECKING = False  # As that of `typing`, whose import can wait until collections are off.
if TYPE_CHECKING:
    from thoughtlint.api import ConfigError, Diagnostic, FixSummary, check, fix

__version__ = "0.1.0"
__all__ = ["ConfigError", "Diagnostic", "FixSummary", "__version__", "check", "fix"]


def __getattr__(name: str) -> object:
    # Loaded on first use, so that `thoughtlint --version` and the like stay instant.
    if name in __all__:
        from thoughtlint import api

        return getattr(api, name)
    raise AttributeError(f"module 'thoughtlint' has no attribute {name!r}")

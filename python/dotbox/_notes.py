"""Notes: what the command would say on standard error."""

import inspect
import warnings


class Note(UserWarning):
    """A warning about how some input was read, or about work that was left undone."""


def note(text: str) -> None:
    """Warn, in the name of the line that called into the package."""
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(text, Note, stacklevel=level)

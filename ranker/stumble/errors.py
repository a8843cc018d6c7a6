class StumbleError(Exception):
    """A failure that the user can act on. The message says what to do, so show no traceback."""

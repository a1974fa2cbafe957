"""The error that is shown to people as a plain message."""


class UserError(ValueError):
    """A mistake that the user can mend. The message names the file, the key and the mend."""

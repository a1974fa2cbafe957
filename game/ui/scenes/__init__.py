"""The screens, one to a file or folder."""

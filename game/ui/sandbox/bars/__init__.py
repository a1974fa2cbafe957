"""The two bars under the field: the tools, and the controls of time."""

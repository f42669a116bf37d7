"""Errors that the user can mend. click prints them without a traceback."""

import click


class UserError(click.ClickException):
    """Something is wrong with the input; the message says where, and what to do."""

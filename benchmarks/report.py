"""The lines that the benchmark prints, each as soon as it is measured."""

import click


def heading(text: str) -> None:
    click.echo(f"\n{text}")


def figure(name: str, value: str) -> None:
    click.echo(f"  {name}: {value}")


def target(name: str, value: str, goal: str, is_met: bool) -> None:
    figure(name, f"{value} [{'met' if is_met else 'MISSED'}: {goal}]")

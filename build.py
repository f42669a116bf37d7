"""Run the schoolpeers command from a checkout: `uv run build.py --help`."""

from schoolpeers.cli import main

if __name__ == "__main__":
    main()

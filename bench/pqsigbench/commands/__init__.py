"""The subcommands that start a project and run it."""

import argparse


def add_config_option(parser: argparse.ArgumentParser, purpose: str) -> None:
    parser.add_argument(
        "-C", "--config", nargs="+", action="extend", default=[], metavar="KEY=VALUE", help=purpose
    )

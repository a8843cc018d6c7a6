import argparse

from stumble_server.cli.lines import answer_lines
from stumble_server.cli.options import add_scoring_arguments
from stumble_server.cli.passages import assessing


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", default="-", metavar="FILE", help="one sentence a line (default: stdin)"
    )
    add_scoring_arguments(parser)


def run(args: argparse.Namespace) -> int:
    with assessing(args) as assessor:
        return answer_lines(
            args.file, lambda lines: [each.to_json() for each in assessor.sentences(lines)]
        )

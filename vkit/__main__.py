"""The `vkit` command, and `python -m vkit`."""

import sys


def main() -> None:
    try:
        from vkit import cli

        cli.main()
    except KeyboardInterrupt:  # before the command was there to catch it
        sys.stderr.write("vkit: interrupted\n")
        sys.exit(130)


if __name__ == "__main__":
    main()

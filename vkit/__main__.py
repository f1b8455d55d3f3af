"""`python -m vkit`."""

from vkit.cli import main

if __name__ == "__main__":
    main()

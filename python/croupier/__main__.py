"""The ``croupier`` command."""

import sys

from croupier import _native


def main() -> None:
    sys.exit(_native.main(["croupier", *sys.argv[1:]]))


if __name__ == "__main__":
    main()

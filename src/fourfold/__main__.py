"""The entry point of `fourfold` and `python -m fourfold`. It imports nothing before it can catch Ctrl-C."""

import sys

lazy from fourfold.commands.main import main as run


def main(arguments: list[str] | None = None) -> None:
    try:
        run(arguments)
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        sys.exit(130)


if __name__ == "__main__":
    main()

"""For what starts the herald with a given Python."""

from service.cli.main import main

if __name__ == "__main__":
    main()

"""`python cli.py ...` is the `conceptsum` command."""

from conceptsum.cli import main

if __name__ == "__main__":
    main()

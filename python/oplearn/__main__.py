"""`python -m oplearn` is the `oplearn` command."""
from _oplearn_command import main

if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""The same as the `liftboard` command."""

import sys

from competitions.cli import main

if __name__ == "__main__":
    sys.exit(main())

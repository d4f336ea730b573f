#!/usr/bin/env python3
from shortmark.cli import main

if __name__ == "__main__":
    main()

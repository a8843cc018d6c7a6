import sys

from stumble_server.cli import main

# The guard matters: a spawned worker imports this module again.
if __name__ == "__main__":
    sys.exit(main())

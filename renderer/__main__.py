import sys

from renderer.app.cli.command import main

sys.exit(main())

import sys

from renderer.app.cli import main

sys.exit(main())

import sys

from mealplanner.launcher.cli import main

sys.exit(main())

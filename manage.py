#!/usr/bin/env python
"""Django's commands, as they come. `mealplanner manage` also starts the home's servers for them."""

import os
import sys

from django.core.management import execute_from_command_line

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mealplanner.settings")
    execute_from_command_line(sys.argv)

"""Changing a plan. Buttons, the API and the chat's tools all call these functions, inside one `Editor`."""

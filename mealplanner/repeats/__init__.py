"""Makes every form and API write safe to repeat. `middleware.py` is the way in."""

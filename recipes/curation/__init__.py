"""What curators do to recipes, across households. The admin is the way in."""

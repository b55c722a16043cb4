"""What a method means for the cook: its timers, and what to start the day before."""

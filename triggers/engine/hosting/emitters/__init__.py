"""Emitters: thin, public doors onto the acts. They check what a host hands them, and hold no rule."""

"""What happens: each act changes the fight, publishes its events, and lets effects have their say.

An act is a generator, which yields a question or a request whenever it cannot go on without the host.
"""

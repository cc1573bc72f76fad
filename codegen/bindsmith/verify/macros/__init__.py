"""Checking macros: functions that have a body, and those that go through the shim.

A body is run beside C's own macro, with the same arguments. The functions that they
call are replaced by *spies*, which record their arguments. Both sides must make the
same calls, leave the same memory and return the same result.
"""

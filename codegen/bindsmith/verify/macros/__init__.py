"""Checking macros: functions that have a body, and those that go through the shim.

A body is run beside C's own macro, with the same arguments. Spies stand in for the
functions that they call. Both must make the same calls, leave the same memory and give
the same result.
"""

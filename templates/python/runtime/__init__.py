"""The runtime. A package gets a generated file in place of this one."""
